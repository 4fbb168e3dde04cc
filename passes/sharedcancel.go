package passes

import (
	"go/token"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/lifetime"
	"github.com/cancellint/cancellint/internal/models"
	"github.com/cancellint/cancellint/internal/sketch"
)

// sharedCancel reports one caller's context that ends what others share.
func sharedCancel(c *checker) {
	if c.InTest {
		return
	}
	for _, share := range c.All(flow.Share) {
		if !share.Obj.Local() || share.Obj.Root().Before(share.Task.Entry) {
			c.checkShare(share)
		}
	}
	for _, n := range c.Nodes {
		if kept := keptValue(n); kept != nil && !n.Obj.Local() {
			_ = c.isKeptContext(n, kept) || c.isHomeMadeFlight(n, kept) || c.isKeptError(n, kept) || c.isCachedError(n, kept)
		}
	}
	for _, expiry := range c.expiries() {
		c.checkSharedShutdown(expiry)
	}
	for _, shutdown := range lifetime.Filter(c.All(flow.Call), lifetime.Has(models.Disbands)) {
		c.checkPoolShutdown(shutdown)
	}
}

// callersOwn returns the parameter that ctx surely descends from, or nil.
func callersOwn(ctx *flow.Value) *flow.Value {
	for _, v := range certainLineage(ctx) {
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
	return len(c.All(flow.Test)) > 0 || share.Loop != nil || anyOf(c.expiries(), func(n *flow.Node) bool { return !n.Wait.Blocks() && n.ID > share.Until && share.Precedes(n) })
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
			advise("run it on context.WithoutCancel with a timeout of its own, and let each caller wait under its own context").about(share.Pos())
		return
	}
	stores := lifetime.Filter(inside, func(n *flow.Node) bool {
		return n.Op == flow.Store && (!n.Obj.Local() || n.Obj.Root().Before(n.Task.Entry)) && use.Precedes(n)
	})
	if anyOf(stores, func(n *flow.Node) bool {
		return n.Val.Class != sketch.Error && n.Val.Kind != flow.Const && n.Val.Kind != flow.Zero
	}) {
		c.report(use.Site(), "this runs only once, on the first caller's %s, so its cancellation is kept for every later caller", name).
			step(share, "only the first caller runs this").step(use, "under its own context").step(stores[0], "and the outcome is never tried again").
			advise("run it on context.WithoutCancel with a timeout of its own, or try again after a failure").about(share.Pos()).
			strictIf(!isLongLived(share.Obj))
	}
}

// isLongLived reports whether a Once is in a package variable or an exported type.
// A private type is as often made for one operation, whose callers all have the same context.
func isLongLived(once *flow.Value) bool {
	return slices.ContainsFunc(once.Owners(), func(owner *flow.Value) bool {
		holder := strings.TrimSuffix(owner.Name, "."+models.Member(owner.Name))
		return owner.Kind == flow.Global || owner.Kind == flow.Object || owner.Kind == flow.FieldAddr && token.IsExported(models.Member(holder))
	})
}

// checkSharedTask reports a query that starts, once for all callers, a goroutine on its own caller's context.
func (c *checker) checkSharedTask(share *flow.Node, inside []*flow.Node) {
	isQuery := slices.ContainsFunc(share.Frame.Func.Results, func(class sketch.Class) bool { return class != sketch.Error && class != sketch.Chan })
	for _, start := range lifetime.Filter(inside, lifetime.Is(flow.Spawn)) {
		use := lifetime.First(start.Started.Nodes, func(n *flow.Node) bool { return underCaller(n) != nil })
		if use != nil && isQuery && share.Frame.Own && start.Started.Mode == flow.Goroutine {
			c.report(start.Site(), "this goroutine starts only once, on the first caller's %s, so it stops for everyone when that ends", c.contextName(underCaller(use))).
				step(share, "only the first caller runs this").step(use, "its context stops the goroutine for good").
				advise("start it on a context that lives as long as its owner").about(share.Pos())
		}
	}
}

// keptValue returns what n keeps in a field, variable or registry, or nil.
func keptValue(n *flow.Node) *flow.Value {
	if n.Home() == "" {
		return nil
	}
	return n.Val.Solid()
}

// isKeptContext reports a cached client or token source that holds one caller's context.
func (c *checker) isKeptContext(keep *flow.Node, kept *flow.Value) bool {
	if kept.Class == sketch.Context || kept.Class.Callable() || !keep.Task.Frame().Own {
		return false
	}
	for _, part := range kept.Held() {
		var param *flow.Value
		switch {
		case part.Kind == flow.Result && part.Node.Model.Has(models.Renews):
			param = callersOwn(part)
		case part == kept && part.Kind == flow.Object && c.fillsCache(keep):
			for _, ctx := range part.Held() {
				if ctx.Class == sketch.Context && c.keepsForLater(part, ctx) {
					param = callersOwn(ctx)
				}
			}
		}
		if param == nil || !keep.Frame.Own {
			continue
		}
		name := c.contextName(param)
		c.report(keep.Pos(), "what is kept here for later calls holds this caller's %s, so it stops working when that ends", name).
			stepAt(param.Pos, "this context belongs to one call").stepAt(part.Pos, "it is built in here").step(keep, "and outlives the call here").
			advise("build it on context.WithoutCancel(%s), or on a context that lives as long as it does", name)
		return true
	}
	return false
}

// isKeptError reports a lazy load that is marked as done whatever its error, which later callers then get.
func (c *checker) isKeptError(keep *flow.Node, err *flow.Value) bool {
	if err.Kind != flow.Result || err.Class != sketch.Error || len(err.Node.Results) < 2 || underCaller(err.Node) == nil || !keep.Frame.Own || len(c.All(flow.Test)) > 0 {
		return false
	}
	miss := lifetime.Above(err.Node, func(n *flow.Node) bool {
		return n.Op == flow.Assume && !n.Holds && n.Obj.Kind == flow.Content && n.Obj.Class == sketch.Bool
	})
	if miss == nil || !returnsError(keep.Frame) {
		return false
	}
	mark := flow.From(keep).Granting(err, flow.Yes).Search(func(p *flow.Path) bool {
		return p.Op == flow.Store && p.Obj == miss.Obj.Args[0] && p.Val.Kind == flow.Const
	}, nil)
	if mark == nil && lifetime.Above(keep, func(n *flow.Node) bool { return n.Op == flow.Store && n.Obj == miss.Obj.Args[0] }) == nil {
		return false
	}
	c.report(err.Node.Site(), "this runs only once, on the first caller's %s, so its cancellation is kept for every later caller", c.contextName(underCaller(err.Node))).
		step(miss, "only the first caller gets past this").step(err.Node, "it runs under its own context").step(keep, "and its error is kept").
		advise("keep the outcome only if there is no error")
	return true
}

// isCachedError reports a lookup that misses, and fills the cache with the error of its own caller's context.
func (c *checker) isCachedError(keep *flow.Node, entry *flow.Value) bool {
	if keep.Op != flow.Put || !keep.Frame.Own || len(c.All(flow.Test)) > 0 {
		return false
	}
	for _, err := range entry.Held() {
		if err.Kind != flow.Result || err.Class != sketch.Error || underCaller(err.Node) == nil {
			continue
		}
		miss := lifetime.Above(err.Node, func(n *flow.Node) bool {
			return n.Op == flow.Assume && !n.Holds && n.Obj.Class == sketch.Bool && n.Obj.DependsOn(keep.Obj.MayBe)
		})
		checksContext := func(p *flow.Path) bool { return p.Op == flow.Wait || p.Op == flow.Assume && p.Obj != err }
		if miss != nil && flow.From(err.Node).Granting(err, flow.Yes).Reach(keep, checksContext) != nil {
			c.report(keep.Pos(), "the error that is cached here can be the end of one caller's %s, which every later caller then gets", c.contextName(underCaller(err.Node))).
				step(miss, "only the first caller gets past this").step(err.Node, "it runs under its own context").step(keep, "and its error is kept").
				advise("do not cache the outcome if the context has ended")
			return true
		}
	}
	return false
}

// fillsCache reports whether a store follows a miss, where a hit would have returned what was there.
func (c *checker) fillsCache(keep *flow.Node) bool {
	home := keep.Home()
	cached := func(v *flow.Value) bool { return v.Kind == flow.Content && v.LivesAt(home) }
	miss := lifetime.Above(keep, func(n *flow.Node) bool {
		return n.Op == flow.Assume && !n.Holds && (cached(n.Obj) || n.Obj.Kind == flow.Found && slices.ContainsFunc(n.Obj.Args, cached)) || n.Op == flow.Share && keep.Within(n)
	})
	if miss == nil || miss.Op == flow.Share {
		return miss != nil && len(c.Func.Results) > 1
	}
	// A start that is refused, or does nothing, the second time is no cache.
	return anyOf(keep.Task.Nodes, func(n *flow.Node) bool {
		return (n.Op == flow.Return || n.Op == flow.Call) && lifetime.Sibling(miss).Precedes(n) && slices.ContainsFunc(n.Args, func(v *flow.Value) bool { return v.DependsOn(cached) && (n.Op == flow.Return || keep.Precedes(n)) })
	})
}

// isHomeMadeFlight reports an entry that other callers wait on, and that gets the error of one caller's context.
func (c *checker) isHomeMadeFlight(keep *flow.Node, entry *flow.Value) bool {
	if entry.Kind != flow.Object || len(c.All(flow.Test)) > 0 || keep.Loop != nil {
		return false
	}
	ofEntry := func(v *flow.Value) bool {
		return v != nil && slices.ContainsFunc(v.Owners(), func(owner *flow.Value) bool {
			return owner.Kind == flow.Content && owner.LivesAt(keep.Home()) || owner.Kind == flow.Choice && owner.MayBe(entry) ||
				owner.Kind == flow.Result && len(owner.Node.Args) > 0 && owner.Node.Args[0] == keep.Obj
		})
	}
	follower := lifetime.First(c.Nodes, func(n *flow.Node) bool { return (n.Op == flow.Recv || n.Op == flow.Join) && ofEntry(n.Obj) })
	if follower == nil {
		return false
	}
	for _, use := range c.Nodes[keep.ID:] {
		param := underCaller(use)
		if param == nil || use.Wait == follower.Wait && use.Wait != nil || !keep.Precedes(use) {
			continue
		}
		verdict := lifetime.First(use.Task.Nodes, func(n *flow.Node) bool {
			return n.Op == flow.Store && n.Val.Class == sketch.Error && n.Obj.Kind == flow.FieldAddr && (n.Obj.Root().MayBe(entry) || ofEntry(n.Obj)) && use.Precedes(n)
		})
		if verdict != nil && flow.Own(keep, use) {
			c.report(use.Site(), "the shared call runs on the first caller's %s, so its cancellation fails everyone who joined", c.contextName(param)).
				step(keep, "callers share this entry").step(use, "only one of them can cancel the work").step(verdict, "its error is kept for all").step(follower, "who wait for it here").
				advise("run it on context.WithoutCancel with a timeout of its own, and let each caller wait under its own context").about(keep.Pos())
			return true
		}
	}
	return false
}

// checkSharedShutdown reports a call that, when its own caller gives up, stops what the receiver's other callers use.
func (c *checker) checkSharedShutdown(expiry *flow.Node) {
	ctx := expiry.Context()
	if ctx == nil || callersOwn(ctx) == nil || !expiry.Frame.Own || expiry.Loop != nil || expiry.Task.Mode != flow.Main || len(c.Func.Results) < 2 {
		return
	}
	reply := lifetime.First(expiry.Wait.Arms, func(arm *flow.Node) bool { return arm.Op == flow.Recv && arm.Obj.Kind == flow.Channel })
	shutdown := lifetime.First(lifetime.Below(expiry), func(n *flow.Node) bool {
		return (n.Op == flow.Close || n.Op == flow.Cancel) && n.Obj.Kind == flow.Content && n.Obj.Args[0].Root().Kind == flow.Param && n.Deferred == nil &&
			lifetime.Above(n, func(d *flow.Node) bool { return d.Op == flow.Assume && expiry.Dominates(d) && d.Frame.Own }) == nil
	})
	if reply == nil || shutdown == nil || !anyOf(c.All(flow.Send), func(n *flow.Node) bool { return n.Val.Holds(reply.Obj) && n.Precedes(expiry) }) {
		return
	}
	c.report(shutdown.Site(), "when one caller's %s, this stops what all callers share", c.cause(expiry)).
		step(expiry, "one caller gives up").step(shutdown, "and everyone loses this").
		advise("leave the shared workers running, and cancel only this caller's request")
}

// checkPoolShutdown reports a call that uses its receiver's pool for one request, and shuts it down if its own caller gives up.
func (c *checker) checkPoolShutdown(shutdown *flow.Node) {
	pool := shutdown.Args[0].Root()
	if pool.Kind != flow.Content || pool.Args[0].Root().Kind != flow.Param || shutdown.Deferred != nil || !shutdown.Frame.Own {
		return
	}
	trigger := lifetime.Above(shutdown, func(n *flow.Node) bool { return n.Context() != nil && anyOf(n.Wait.Arms, lifetime.Awaits) })
	var ctx *flow.Value
	if trigger != nil {
		ctx = trigger.Context()
	} else if shutdown.Task.Mode == flow.AfterDone {
		trigger, ctx = shutdown.Task.Origin, shutdown.Task.Origin.Obj
	}
	request := lifetime.First(c.Nodes, func(n *flow.Node) bool {
		return (n.Model.Has(models.Remote) && len(n.Args) > 0 && n.Args[0] == pool || n.Op == flow.Spawn && n.Obj == pool) && n.Loop == nil
	})
	if ctx == nil || trigger.Loop != nil || callersOwn(ctx) == nil || request == nil {
		return
	}
	c.report(shutdown.Pos(), "when one caller's %s ends, this stops what all callers share", c.contextName(ctx)).
		step(trigger, "one caller gives up").step(shutdown, "and everyone loses this").
		advise("leave the pool open, and cancel only this caller's request")
}
