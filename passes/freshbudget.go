package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/lifetime"
	"github.com/cancellint/cancellint/internal/models"
	"github.com/cancellint/cancellint/internal/sketch"
)

// freshBudget reports one time budget that is restarted.
func freshBudget(c *checker) {
	for _, arm := range c.All(flow.Recv) {
		if arm.Loop == nil || len(arm.Wait.Arms) < 2 || !arm.Wait.Blocks() {
			continue
		}
		if arm.Context() != nil || arm.Timer() != nil && !arm.Periodic() {
			c.checkRearmed(arm)
		}
	}
	for _, derive := range c.All(flow.Derive) {
		if derive.Model.Has(models.Timed) && derive.Task.Frame().Own {
			c.checkUnrooted(derive)
			c.checkLateStart(derive)
		}
	}
	for _, start := range c.All(flow.StartTimer) {
		if anyOf(c.expiries(), func(expiry *flow.Node) bool { return expiry.Timer() == start.Obj }) {
			c.checkLateStart(start)
		}
	}
}

// checkRearmed reports a total timeout that each pass of a loop starts again.
func (c *checker) checkRearmed(expiry *flow.Node) {
	loop := expiry.Loop
	starts := func(n *flow.Node) bool {
		if ctx := expiry.Context(); ctx != nil {
			return n.Op == flow.Derive && n.Obj == ctx && n.Model.Has(models.Timed) && !n.Model.Has(models.Absolute)
		}
		return n.Op == flow.StartTimer && n.Obj == expiry.Timer()
	}
	start := lifetime.First(loop.Nodes(), starts)
	if start == nil || varies(start.Val, loop) || !flow.Own(expiry, loop.Head) || !lifetime.Near(expiry) || flow.From(expiry).Reach(loop.Head, nil) != nil {
		return
	}
	for _, arm := range expiry.Wait.Arms {
		ticks := arm != expiry && arm.Timed() && (arm.Timer() != nil || arm.Flags&sketch.Unused != 0 && !loop.Counted)
		if !ticks && (arm.Op != flow.Recv || !lifetime.Awaits(arm)) {
			continue
		}
		if arm.Dominates(start) && arm.Timer() == nil {
			continue // a case that restarts the timer for a message keeps an idle timeout
		}
		idle := func(p *flow.Path) bool {
			isPredicate := p.Op == flow.Call && len(p.Results) == 1 && p.Results[0].Class == sketch.Bool && p.Obj != nil && p.Obj.Kind == flow.Param
			return !ticks && !isPredicate && (lifetime.Acts(p.Node) && p.Op != flow.Count || p.Op == flow.Store && !p.Private() || p.Op == flow.Put) && p.Node != start
		}
		again := flow.From(arm).Reach(start, func(p *flow.Path) bool {
			if !loop.Contains(p.Node) || p.Node == expiry.Wait || idle(p) {
				return true
			}
			// A tick that restarts the timeout only after a test has seen progress.
			return ticks && p.Op == flow.Assume && p.Dominates(start) && arm.Dominates(start)
		})
		if again == nil || !ticks && !skipsUntilMatch(arm, again, loop) || ticks && lifetime.Duration(arm) == start.Val {
			continue
		}
		if !ticks && isEventLoop(expiry) {
			return
		}
		why := "every tick"
		if !ticks {
			why = "every message that is skipped"
		}
		c.report(start.Site(), "this timeout starts again after %s, so the wait as a whole has no limit", why).
			step(start, "each pass starts a new timeout").step(arm, "this case comes first and repeats the loop").
			step(expiry, "so this may never be reached").
			advise("start the timeout once, before the loop").strictIf(!ticks && c.InTest)
		return
	}
}

// isEventLoop reports whether a wait is for several kinds of message, in a function that cannot fail: its timer is then one more event.
func isEventLoop(expiry *flow.Node) bool {
	frame := expiry.Frame.Owner()
	isMessage := func(arm *flow.Node) bool { return lifetime.Awaits(arm) && arm.Flags&sketch.Unused == 0 }
	return len(lifetime.Filter(expiry.Wait.Arms, isMessage)) > 1 && !returnsError(frame) && !frame.Returns(sketch.Bool)
}

// varies reports whether a duration can differ from one pass to the next.
func varies(d *flow.Value, loop *flow.Loop) bool {
	return loop.Renews(d) || d.DependsOn(readsClock)
}

// skipsUntilMatch reports whether a loop drops the messages of an arm until one of them makes it leave.
func skipsUntilMatch(arm *flow.Node, again *flow.Path, loop *flow.Loop) bool {
	if loop.Counted || again.Passes(func(n *flow.Node) bool { return n.Op == flow.Again && n.Accumulates() }) {
		return false
	}
	examines := func(n *flow.Node) bool {
		return n.Op == flow.Assume && n.Obj.Kind != flow.Found && n.Obj.Class != sketch.Error && n.Obj.DependsOn(arm.Val.MayBe)
	}
	return again.Passes(examines) && anyOf(loop.Nodes(), func(n *flow.Node) bool {
		return examines(n) && flow.From(lifetime.Sibling(n)).Search(at(lifetime.Is(flow.Again)), nil) == nil
	})
}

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
	if lifetime.Above(derive, func(n *flow.Node) bool { return isAbsent(n, ctx) }) != nil || derive.Val.DependsOn(ctx.MayBe) {
		return
	}
	stage := lifetime.First(derive.Task.Nodes, func(n *flow.Node) bool { return n.Deferred == nil && lifetime.Watches(n, derive.Obj) })
	if stage == nil || stage.Wait != nil && len(stage.Wait.Arms) == 1 || lifetime.Watches(stage, ctx) {
		return
	}
	if c.mayHaveEnded(ctx, derive) || anyOf(derive.Obj.Keepers(), func(n *flow.Node) bool { return n.Home() != "" }) {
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
func (c *checker) mayHaveEnded(ctx *flow.Value, n *flow.Node) bool {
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
	fails := func(p *flow.Path) bool { return p.Ends() && failed(p) || refusesRequest(p.Node) }
	givesIt := func(ret *flow.Node) bool { return ret.Ends() && len(ret.Args) > 1 && ret.Args[0] == stage.Results[0] }
	return canFail && (from.Search(fails, nil) != nil || len(stage.Results) > 1 && anyOf(stage.Following(), givesIt))
}

// refusesRequest reports whether n answers an HTTP request with an error.
func refusesRequest(n *flow.Node) bool { return n.Name == "net/http.Error" }

// checkLateStart reports a caller's timeout that starts to run only after an unbounded wait for a permit.
func (c *checker) checkLateStart(start *flow.Node) {
	if start.Val == nil || start.Val.Kind != flow.Param || start.Val.Frame != start.Task.Frame() || !start.Val.Frame.Own {
		return
	}
	queueing := lifetime.Above(start, func(n *flow.Node) bool {
		return n.Wait != nil && lifetime.Alone(n) && !n.Obj.Local() && c.isQueueing(n)
	})
	if queueing == nil || !flow.Own(queueing, start) {
		return
	}
	c.report(queueing.Site(), "this wait for a turn has no limit and comes before %s starts to run, so the call can take far longer", c.source.Name(start.Val.Pos)).
		step(queueing, "callers queue here for any time").step(start, "the clock starts only here").
		advise("start the timeout first, and wait for the turn under it").strictIf(c.InTest)
}

// isQueueing reports whether an arm takes a permit, or hands in a request whose reply is then awaited.
func (c *checker) isQueueing(arm *flow.Node) bool {
	takesPermit := func(claim lifetime.Claim) bool {
		return claim.Node == arm && claim.Limits() && anyOf(c.Nodes, claim.GivenBack)
	}
	isReply := func(recv *flow.Node) bool {
		return recv.Obj.Kind == flow.Channel && recv.Task == arm.Task && arm.Val.Holds(recv.Obj)
	}
	return slices.ContainsFunc(c.claims(), takesPermit) || arm.Op == flow.Send && anyOf(c.All(flow.Recv), isReply)
}
