package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// checkUnrooted reports a stage that is timed from Background, although the caller's context is at hand.
func (c *checker) checkUnrooted(derive *flow.Node) {
	if derive.Obj.Args[0].Kind != flow.Background || lifetime.Detached(derive.Obj) {
		return
	}
	ctx := c.held(derive)
	if ctx == nil || ctx.Kind != flow.Param || ctx.Frame != derive.Task.Frame() {
		return
	}
	if ctx.Class != sketch.Context && len(ctx.Frame.Results) > 0 {
		return
	}
	if entered := derive.Frame.Entered(); entered != nil && !entered.Gives(derive.Obj) && !isStageOfBudget(derive, ctx) {
		return
	}
	if lifetime.Above(derive, func(n *flow.Node) bool { return lifetime.IsAbsent(n, ctx) }) != nil || derive.Val.DependsOn(ctx.MayBe) {
		return
	}
	stage := lifetime.First(derive.Task.Nodes, func(n *flow.Node) bool { return n.Deferred == nil && lifetime.Watches(n, derive.Obj) })
	if stage == nil || stage.Wait != nil && len(stage.Wait.Arms) == 1 || lifetime.Watches(stage, ctx) {
		return
	}
	if mayHaveEnded(ctx, derive) || anyOf(derive.Obj.Keepers(), func(n *flow.Node) bool { return n.Home() != "" }) {
		return
	}
	if anyOf(c.Nodes, func(n *flow.Node) bool {
		if n.Task != derive.Task && (lifetime.Cancels(n, derive.Obj) || n.Context() == ctx) {
			return true // another task may pass the cancellation on
		}
		return n.Context() == ctx && n.Wait == stage.Wait
	}) {
		return
	}
	c.report(derive.Site(), "this timeout starts from context.Background, so the stage outlasts the deadline and cancellation of %s", c.contextName(ctx)).
		stepAt(ctx.Pos, "the caller's context is at hand").step(derive, "but the new limit does not derive from it").
		step(stage, "so this runs on when the caller has gone").
		advise("derive from %s; if this must outlive it, say so with context.WithoutCancel", c.contextName(ctx)).
		strictIf(c.isMoot(ctx) || !lifetime.MayExpire(c.Graph, ctx) || !decidesResult(stage) || c.buildsUnder(derive.Obj) || c.onlyReadsValues(ctx))
}

// isStageOfBudget reports whether n is in a direct callee that takes no context, of a function that has given ctx a deadline.
func isStageOfBudget(n *flow.Node, ctx *flow.Value) bool {
	if !n.Local() && slices.Contains(n.Frame.Args, n.Val) {
		return false // another package's call that takes its limit as a duration has nothing else to start from
	}
	return n.Frame.Remoteness() == 1 && !slices.ContainsFunc(n.Frame.Args, lifetime.IsPlainContext) && n.Deferred == nil && lifetime.Above(n, func(d *flow.Node) bool {
		return d.Op == flow.Derive && d.Frame.Own && d.Model.Has(models.Timed) && lifetime.Descends(d.Obj, ctx)
	}) != nil
}

// onlyReadsValues reports whether a function that gives no result takes values from ctx, and does no work under it, as cleanup does.
func (c *checker) onlyReadsValues(ctx *flow.Value) bool {
	given := lifetime.Filter(c.Nodes, func(n *flow.Node) bool { return slices.Contains(n.Args, ctx) || n.Context() == ctx })
	works := func(n *flow.Node) bool {
		return n.Op != flow.Call || lifetime.Watches(n, ctx) && lifetime.Failure(n) != nil
	}
	return ctx.Class == sketch.Context && len(ctx.Frame.Results) <= 1 && len(given) > 0 && !anyOf(given, works)
}

// buildsUnder reports whether a call under ctx makes something that is kept, and so must not hang on the caller.
func (c *checker) buildsUnder(ctx *flow.Value) bool {
	return anyOf(c.All(flow.Call), func(n *flow.Node) bool {
		return len(n.Results) > 1 && !n.Results[0].Class.Scalar() && lifetime.Watches(n, ctx) &&
			anyOf(c.All(flow.Store), func(keeper *flow.Node) bool {
				return keeper.Home() != "" && keeper.Val.DependsOn(n.Results[0].MayBe) && !keeper.Val.Class.Scalar()
			})
	})
}

// mayHaveEnded reports whether n can run after ctx was seen to end, or after work under it has failed.
func mayHaveEnded(ctx *flow.Value, n *flow.Node) bool {
	hearsOfFailure := func(d *flow.Node) bool {
		return d.AssumesFailure() || d.Op == flow.Recv && d.Val != nil && d.Val.Class == sketch.Error && len(d.Wait.Arms) > 1 && !anyOf(d.Next, lifetime.Is(flow.Assume))
	}
	if lifetime.Above(n, hearsOfFailure) != nil {
		return true
	}
	return anyOf(n.Task.Nodes, func(use *flow.Node) bool {
		if !use.Precedes(n) || use.Op != flow.Recv && !lifetime.Works(use) || !lifetime.Watches(use, ctx) {
			return false
		}
		from := flow.From(use)
		if failure := lifetime.Failure(use); failure != nil {
			from = from.Granting(failure, flow.Yes)
		}
		return from.Reach(n, nil) != nil
	})
}

// decidesResult reports whether the outcome of a stage can make the function fail, as that of cleanup does not.
func decidesResult(stage *flow.Node) bool {
	from := flow.From(stage)
	failure := lifetime.Failure(stage)
	if failure != nil {
		from = from.Granting(failure, flow.Yes)
	}
	canFail := failure != nil || stage.Op == flow.Recv || stage.Model.Has(models.Bound)
	fails := func(p *flow.Path) bool { return p.Ends() && lifetime.Failed(p) || lifetime.RefusesRequest(p.Node) }
	givesIt := func(ret *flow.Node) bool { return ret.Ends() && len(ret.Args) > 1 && ret.Args[0] == stage.Results[0] }
	return canFail && (from.Search(fails, nil) != nil || len(stage.Results) > 1 && anyOf(stage.Following(), givesIt))
}
