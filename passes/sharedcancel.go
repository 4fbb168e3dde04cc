package passes

import (
	"go/token"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func init() { unported["sharedcancel"] = checkSharedCancelRule }

// checkSharedCancelRule reports one caller's context that ends what others share.
func checkSharedCancelRule(c *checker) {
	if c.InTest {
		return
	}
	for _, share := range c.All(flow.Share) {
		if !share.Obj.Local() || share.Obj.Root().Before(share.Task.Entry) && takesContext(share.Task.Frame()) {
			c.checkShare(share)
		}
	}
	for _, n := range c.keepings() {
		if kept := n.Val.Solid(); !n.Obj.Local() {
			_ = c.checkKeptContext(n, kept) || c.checkHomeMadeFlight(n, kept) || c.checkKeptError(n, kept) || c.checkCachedError(n, kept)
		}
	}
	for _, expiry := range c.expiries() {
		c.checkSharedShutdown(expiry)
	}
	for _, shutdown := range lifetime.Filter(c.All(flow.Call), lifetime.Has(models.Disbands)) {
		c.checkPoolShutdown(shutdown)
	}
}

// takesContext reports whether each call of a function brings a context or request of its own.
func takesContext(f *flow.Frame) bool {
	return slices.ContainsFunc(f.Args, func(arg *flow.Value) bool { return lifetime.FromCaller(arg) == arg })
}

// callersOwn returns the parameter that ctx surely descends from, or nil.
func callersOwn(ctx *flow.Value) *flow.Value {
	for _, v := range lifetime.CertainLineage(ctx) {
		if param := lifetime.FromCaller(v); param != nil && param.Frame.Own && (v == param || v.Kind == flow.Field) {
			return param
		}
	}
	return nil
}

// underCaller returns the context of the caller that n does work under, or nil.
func underCaller(n *flow.Node) *flow.Value {
	if n.Op == flow.Recv && n.Wait.Blocks() || lifetime.Works(n) && lifetime.Failure(n) != nil {
		for _, ctx := range lifetime.Uses(n) {
			if param := callersOwn(ctx); param != nil {
				return param
			}
		}
	}
	return nil
}

// retriesCancelled reports whether the function tells another caller's cancellation from its own.
func (c *checker) retriesCancelled(share *flow.Node) bool {
	pollsAfter := func(n *flow.Node) bool { return !n.Wait.Blocks() && n.ID > share.Until && share.Precedes(n) }
	return len(c.All(flow.Test)) > 0 || share.Loop != nil || anyOf(c.expiries(), pollsAfter)
}

// checkShare reports a caller's context inside singleflight, or a Once whose outcome is kept.
func (c *checker) checkShare(share *flow.Node) {
	inside := c.Nodes[share.ID+1 : share.Until+1]
	if started := lifetime.First(inside, lifetime.Is(flow.Spawn)); share.Model.Effect == models.SpawnOne {
		inside = started.Started.Nodes
	}
	use := lifetime.First(inside, func(n *flow.Node) bool { return underCaller(n) != nil })
	if use == nil {
		c.checkSharedTask(share, inside)
	}
	if use == nil || !flow.Own(share, use) || c.retriesCancelled(share) {
		return
	}
	name := c.contextName(underCaller(use))
	if models.PackageOf(share.Name) != "sync" {
		c.report(use.Site(), "the shared call runs on the first caller's %s, so its cancellation fails everyone who joined", name).
			step(share, "callers share one run").step(use, "which only one of them can cancel").
			advise("run it on context.WithoutCancel with a timeout of its own, and let each caller wait under its own context").
			about(share.Pos()).strictIf(lifetime.AlwaysLifelong(c.Graph, underCaller(use)))
		return
	}
	stores := lifetime.Filter(inside, func(n *flow.Node) bool {
		return n.Op == flow.Store && (!n.Obj.Local() || n.Obj.Root().Before(n.Task.Entry)) && use.Precedes(n)
	})
	if anyOf(stores, func(n *flow.Node) bool {
		return n.Val.Class != sketch.Error && n.Val.Kind != flow.Const && n.Val.Kind != flow.Zero
	}) {
		c.report(use.Site(), "this runs only once, on the first caller's %s, so its cancellation is kept for every later caller", name).
			step(share, "only the first caller runs this").step(use, "under its own context").
			step(stores[0], "and the outcome is never tried again").
			advise("run it on context.WithoutCancel with a timeout of its own, or try again after a failure").about(share.Pos()).
			strictIf(!isLongLived(share.Obj) || lifetime.Above(use, lifetime.Is(flow.Close)) != nil) // a shutdown has no later callers
	}
}

// isLongLived reports whether a Once is in a package variable or an exported type.
// A private type is as often made for one operation, whose callers all have the same context.
func isLongLived(once *flow.Value) bool {
	return slices.ContainsFunc(once.Owners(), func(owner *flow.Value) bool {
		holder := strings.TrimSuffix(owner.Name, "."+models.Member(owner.Name))
		inExportedType := owner.Kind == flow.FieldAddr && token.IsExported(models.Member(holder))
		return owner.Kind == flow.Global || owner.Kind == flow.Object && owner.Frame.Own || inExportedType
	})
}

// checkSharedTask reports a query or handler that starts, once for all callers, a goroutine on its own caller's context.
func (c *checker) checkSharedTask(share *flow.Node, inside []*flow.Node) {
	isQuery := slices.ContainsFunc(share.Frame.Func.Results, func(class sketch.Class) bool {
		return class != sketch.Error && class != sketch.Chan
	})
	for _, start := range lifetime.Filter(inside, lifetime.Is(flow.Spawn)) {
		use, ctx := servesUnderCaller(start.Started)
		if ctx == nil || !share.Frame.Own || start.Started.Mode != flow.Goroutine {
			continue
		}
		if isHandler := ctx.Class != sketch.Context; isQuery || isHandler {
			c.report(start.Site(), "this goroutine starts only once, on the first caller's %s, so it stops for everyone when that ends", c.contextName(ctx)).
				step(share, "only the first caller runs this").step(use, "its context stops the goroutine for good").
				advise("start it on a context that lives as long as its owner").about(share.Pos())
		}
	}
}

// servesUnderCaller returns the event by which a task lasts as long as a caller's context, and that context; or nil.
// The task loops under it, or is nothing but an unseen call that takes it and gives no result.
func servesUnderCaller(task *flow.Task) (*flow.Node, *flow.Value) {
	for _, n := range task.Nodes {
		if ctx := underCaller(n); ctx != nil && n.Loop != nil {
			return n, ctx
		}
		if uses := lifetime.Uses(n); !task.Seen() && n.Op == flow.Call && len(n.Results) == 0 && len(uses) > 0 && n.Flags&sketch.Invoke != 0 {
			return n, callersOwn(uses[0])
		}
	}
	return nil, nil
}
