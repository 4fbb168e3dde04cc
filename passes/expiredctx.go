package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func init() { unported["expiredctx"] = checkExpiredCtxRule }

// checkExpiredCtxRule reports new work that is given a context that is known to be done.
func checkExpiredCtxRule(c *checker) {
	for _, derive := range c.All(flow.Derive) {
		c.checkChained(derive)
		c.checkReused(derive)
	}
	for _, join := range c.All(flow.Join) {
		c.checkLastResult(join)
	}
	for _, n := range c.Nodes {
		isHelper := n.Op == flow.Call && len(n.Results) == 0 && n.Frame.Own && n.Name != "" && lifetime.Works(n)
		if !lifetime.StartsWork(n) && !isHelper {
			continue
		}
		for _, ctx := range lifetime.Uses(n) {
			runsCommand := n.Model.Fails == models.Killed && models.Member(n.Name) != "Wait"
			if n.Op == flow.Call && !slices.Contains(lifetime.Passed(n), ctx) && !runsCommand {
				continue
			}
			end, how := c.endOf(ctx, n)
			if end == nil || endsAtBirth(end) || !flow.Own(end, n) || !lifetime.StartsWork(n) && !c.worksUnder(n, ctx) {
				continue
			}
			onlyNoticesAgain := n.Op == flow.Recv && end.Op == flow.Recv && !failsCallee(n)
			if onlyNoticesAgain || n.Op == flow.Recv && awaitsEnd(n) || !reachableOnceEnded(end, n, ctx) {
				continue
			}
			pos := n.Site()
			if entered := end.Frame.Entered(); entered != nil {
				if entered == n.Frame.Entered() || end.Op == flow.Cancel && end.Obj.Kind == flow.CancelFunc && end.Obj.Frame.Entered() == entered {
					continue // a matter for the callee
				}
			}
			c.report(pos, "%s is given a context that has already ended, so it gives up at once", c.callee(pos)).
				step(end, "%s", how).step(n, "this needs a live one").
				advise("use a context that is still live; context.WithoutCancel with a timeout suits cleanup").about(end.Site()).
				strictIf(c.InTest && (n.Task.Mode != flow.AfterTest || onlyCloses(n) || c.isAsserted(n))).
				strictIf(end.Op == flow.Recv && c.mayNeverEnd(end.Context()) && !c.InTest || closesAnyway(n, end) || isHook(n) || isFlushedBy(n, end) || c.expectsCancellation(n) || n.Op == flow.Recv && mayBeWayOut(n, end))
		}
	}
}

// worksUnder reports whether a helper that gives no result always begins, and can fail at, work under the context that a call gives it.
func (c *checker) worksUnder(call *flow.Node, ctx *flow.Value) bool {
	g, i := c.Package.Callee(call), slices.Index(call.Args, ctx)
	if g == nil || i < 0 || i >= len(g.Tasks[0].Frame().Args) || g.Tasks[0].Exit == nil {
		return false
	}
	return lifetime.Above(g.Tasks[0].Exit, func(n *flow.Node) bool {
		return n.Op == flow.Call && lifetime.StartsWork(n) && !isHook(n) && n.Flags&sketch.Unused == 0 && slices.Contains(n.Args, g.Tasks[0].Frame().Args[i])
	}) != nil
}

// awaitsEnd reports whether the end of a context is what a callee waits for: it is the timer beside it that makes the callee fail.
func awaitsEnd(arm *flow.Node) bool {
	maySucceed := func(p *flow.Path) bool { return p.Op == flow.Return && p.Frame == arm.Frame && !lifetime.Failed(p) }
	return lifetime.Pauses(arm.Wait) && arm.Loop == nil && !arm.Frame.Own && lifetime.ReturnsError(arm.Frame) && anyOf(arm.Wait.Arms, func(timer *flow.Node) bool {
		return timer.Timed() && flow.From(timer).Search(maySucceed, nil) == nil
	})
}

// endsAtBirth reports whether n cancels a context that was made from nothing for the purpose of being done.
func endsAtBirth(n *flow.Node) bool {
	if n.Op != flow.Cancel || n.Obj.Kind != flow.CancelFunc || n.Deferred != nil {
		return false
	}
	ctx := n.Obj.Args[0]
	return ctx.Args[0].Kind == flow.Background && !ctx.Node.Model.Has(models.Timed) && followsAtOnce(n, ctx.Node)
}

func followsAtOnce(n, earlier *flow.Node) bool {
	return lifetime.Above(n, func(d *flow.Node) bool { return d.Op != flow.Store }) == earlier
}

// failsCallee reports whether an arm makes the function that it is in return an error.
func failsCallee(arm *flow.Node) bool {
	if arm.Frame.Flags&sketch.Unused != 0 && anyOf(arm.Wait.Arms, lifetime.Awaits) && arm.Deferred != nil {
		return false // a last wait for something else, which the end of the context is meant to skip
	}
	fails := func(p *flow.Path) bool { return p.Op == flow.Return && p.Frame == arm.Frame && lifetime.Failed(p) }
	return arm.Wait.Name != "" || flow.From(arm).Search(fails, nil) != nil
}

// endOf returns the event that has always ended ctx by the time of n, or nil.
func (c *checker) endOf(ctx *flow.Value, n *flow.Node) (*flow.Node, string) {
	lineage := lifetime.CertainLineage(flow.From(n).Value(ctx))
	for d := range n.Dominators() {
		switch {
		case d.Op == flow.Entry && d.Task.Mode == flow.Escaped && !slices.ContainsFunc(d.Task.Origin.Operands(), d.Task.Func.MayBe):
			return nil, "" // it left inside something else, which may have called it long before
		case d.Op == flow.Recv && d.Noticed() && d.Obj.Kind == flow.Done && slices.Contains(lineage, d.Obj.Args[0]):
			return d, "here " + c.contextName(d.Obj.Args[0]) + " has ended"
		case d.Op == flow.Cancel && d.Obj.Kind == flow.CancelFunc && slices.Contains(lineage, d.Obj.Args[0]):
			return d, "it is cancelled here"
		case d.Op == flow.Assume && d.Holds && slices.Contains(lineage, matchedEnd(d.Obj)):
			return d, "here " + c.contextName(matchedEnd(d.Obj)) + " has ended"
		case d.Op == flow.Cancel && slices.ContainsFunc(lineage, func(v *flow.Value) bool { return c.arePaired(v, d.Obj) }):
			return d, "it is cancelled here"
		case d.Op == flow.Join && slices.Contains(lineage, d.Obj.GroupContext()):
			return d, "Wait ends the group's context, even on success"
		case d.Op == flow.Entry && d.Task.Mode == flow.AfterDone && slices.Contains(lineage, d.Task.Origin.Obj):
			return d.Task.Origin, "this runs once the context has ended"
		case d.Op == flow.Entry && d.Task.Mode == flow.AfterTest:
			if end := c.endsWithTest(lineage, d.Task); end != nil {
				return end, "the context ends before the test's cleanups run"
			}
		}
	}
	return nil, ""
}

// matchedEnd returns the context whose Err a comparison finds to be a given error, or nil.
func matchedEnd(comparison *flow.Value) *flow.Value {
	if comparison.Kind == flow.Compare && comparison.Args[1].Sentinel() != "" {
		if err := comparison.Args[0].Solid(); err.Kind == flow.ContextErr {
			return err.Args[0]
		}
	}
	return nil
}

// arePaired reports whether two variables, or fields of one object, are only ever given a context and its cancel function.
func (c *checker) arePaired(ctx, cancel *flow.Value) bool {
	if ctx.ChosenWith(cancel) {
		for i, made := range ctx.Args {
			keptBoth := made == ctx && cancel.Args[i] == cancel
			if !keptBoth && (made.Kind != flow.Derived || made.Node.Results[1] != cancel.Args[i]) {
				return false
			}
		}
		return true
	}
	if ctx.Kind != flow.Content || cancel.Kind != flow.Content {
		return false
	}
	if ctx.Args[0].Kind != flow.FieldAddr || ctx.Args[0].Root() != cancel.Args[0].Root() {
		return false
	}
	contexts, cancels := lifetime.Sources(c.Graph, ctx), lifetime.Sources(c.Graph, cancel)
	return len(contexts) > 0 && !slices.ContainsFunc(contexts, func(made *flow.Value) bool {
		return made.Kind != flow.Derived || made.Pos != contexts[0].Pos || !slices.Contains(cancels, made.Node.Results[1])
	})
}

func (c *checker) endsWithTest(lineage []*flow.Value, cleanup *flow.Task) *flow.Node {
	outlivesTest := func(ctx *flow.Value) bool {
		return ctx.Kind != flow.Field || !models.Of(ctx.Name).Has(models.EndsInTests)
	}
	if slices.ContainsFunc(lineage, func(ctx *flow.Value) bool {
		sources := lifetime.Sources(c.Graph, ctx)
		return len(sources) > 0 && !slices.ContainsFunc(sources, outlivesTest)
	}) {
		return cleanup.Origin
	}
	return lifetime.First(cleanup.Parent().Nodes, func(n *flow.Node) bool {
		deferredCancel := n.Op == flow.Cancel && n.Deferred != nil && n.Obj.Kind == flow.CancelFunc
		return deferredCancel && slices.Contains(lineage, n.Obj.Args[0]) && n.Deferred.Dominates(cleanup.Origin)
	})
}

// reachableOnceEnded reports whether no check of the context turns control away before n.
func reachableOnceEnded(end, n *flow.Node, ctx *flow.Value) bool {
	start := end
	if end.Task != n.Task {
		start = n.Task.Entry
	}
	return flow.From(start).Supposing(ctx).Reach(n, nil) != nil
}
