package passes

import (
	"math"
	"slices"
	"time"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// isLongPause reports whether n waits for time alone, and may do so for a second or more.
func isLongPause(n *flow.Node, loop *flow.Loop) bool {
	if !lifetime.Pauses(n) || len(n.Arms) > 1 || n.Deferred != nil {
		return false
	}
	d := lifetime.Duration(n.Arms[0])
	drains := n.Arms[0].Op == flow.Recv && lifetime.Above(n, lifetime.Is(flow.StopTimer)) != nil
	return d != nil && !drains && lifetime.Longest(d, loop) >= float64(time.Second)
}

// checkSleeps reports a long pause, between the passes of a loop, that the context cannot cut short.
func (c *checker) checkSleeps(loop *flow.Loop, ctx *flow.Value) {
	if len(loop.Exits()) == 0 && !anyOf(loop.Nodes(), lifetime.Is(flow.Call, flow.Send, flow.Store)) {
		return // it is meant to hang
	}
	for _, wait := range loop.Nodes() {
		if wait.Loop != loop || !isLongPause(wait, loop) || !lifetime.Near(wait.Arms[0]) || flow.From(wait).Ended(ctx) {
			continue
		}
		if lifetime.Above(wait, func(n *flow.Node) bool { return lifetime.IsAbsent(n, ctx) }) != nil {
			continue
		}
		c.report(wait.Site(), "%s pauses this loop without watching %s, so cancellation has to wait for it", c.waited(wait), c.contextName(ctx)).
			stepAt(ctx.Pos, "the context is at hand").step(wait, "but this cannot see it").
			advise("wait in a select, on a timer and on the context's Done").about(c.loopPos(loop)).
			strictIf(c.mayNeverEnd(ctx) || isOwnAffair(ctx) || loop.Counted && c.isOnlyLogged(ctx) || keepsRhythm(wait) || !onlySleeps(wait) || isLibrarysChoice(wait)).
			strictIf(onlyPaces(wait) || c.overrunsLittle(wait, ctx) || c.endsProcess(wait.Task) && lifetime.Limit(ctx) != nil)
	}
}

// onlyPaces reports whether a pause spaces out messages or a fixed number of steps, and waits for nothing to change.
func onlyPaces(pause *flow.Node) bool {
	loop := pause.Loop
	inLoop := func(pick func(*flow.Node) bool) bool {
		return lifetime.Above(pause, func(n *flow.Node) bool { return loop.Contains(n) && pick(n) }) != nil
	}
	if inLoop((*flow.Node).AssumesFailure) {
		return false
	}
	if inLoop(func(n *flow.Node) bool {
		return n.Op == flow.Recv && n.Wait.Blocks() && lifetime.Awaits(n) && anyOf(n.Wait.Arms, lifetime.Bounds)
	}) {
		return true
	}
	return loop.Counted && !anyOf(loop.Exits(), func(exit *flow.Node) bool {
		return exit.Op == flow.Assume && !exit.Obj.DependsOn((*flow.Value).Counts) && !exit.AssumesFailure()
	})
}

// Overruns shorter than these are put up with: by someone who waits, and in a goroutine that nobody waits for.
const (
	tolerableWait   = 5 * time.Second
	tolerableLinger = time.Minute
)

// overrunsLittle reports whether the loop is over soon after ctx ends, or holds up nobody until it is.
func (c *checker) overrunsLittle(pause *flow.Node, ctx *flow.Value) bool {
	longest := lifetime.Longest(lifetime.Duration(pause.Arms[0]), pause.Loop)
	if !isLastPause(pause, ctx) {
		return longest*lifetime.Passes(pause.Loop) < float64(tolerableWait)
	}
	leftBehind := func(a lifetime.Abandonment) bool { return a.Work == pause.Task && a.Onward(lifetime.IsExit) != nil }
	lingersLong := longest >= float64(tolerableLinger) && !math.IsInf(longest, 1)
	isSchedule := pause.Arms[0].Periodic() && len(pause.Task.Frame().Func.Results) == 0 && pause.Task.Mode == flow.Main
	return longest < float64(tolerableWait) || slices.ContainsFunc(c.abandonments(), leftBehind) || !lingersLong && (isSchedule || lifetime.Unawaited(pause.Task))
}

// isLastPause reports whether, once ctx has ended, the loop notices before it pauses again.
func isLastPause(pause *flow.Node, ctx *flow.Value) bool {
	notices := func(p *flow.Path) bool {
		if p.Blocks() {
			return anyOf(p.Arms, func(arm *flow.Node) bool {
				return lifetime.Watches(arm, ctx) && flow.From(arm).Reach(pause, nil) == nil
			})
		}
		failure := failureUnder(p.Node, ctx)
		if failure == nil {
			return false
		}
		// Where only some errors are tried again, that of the context is taken not to be among them.
		sorts := func(q *flow.Path) bool {
			return q.Op == flow.Assume && q.Obj != failure && q.Obj.DependsOn(failure.MayBe)
		}
		return p.Granting(failure, flow.Yes).Reach(pause, sorts) == nil
	}
	return flow.From(pause).Supposing(ctx).Reach(pause, notices) == nil
}

// isOnlyLogged reports whether the function does use ctx, but only for the values in it.
func (c *checker) isOnlyLogged(ctx *flow.Value) bool {
	watches := func(n *flow.Node) bool { return lifetime.MayWatch(n, ctx) }
	return c.passesOn(ctx) && !anyOf(c.Nodes, watches)
}

// isOwnAffair reports whether the function made ctx from nothing and without a limit, so that no caller is waiting for it to end.
func isOwnAffair(ctx *flow.Value) bool {
	return lifetime.OnBackground(ctx) && !slices.ContainsFunc(lifetime.Lineage(ctx), func(v *flow.Value) bool {
		return v.Kind == flow.Derived && v.Node.Model.Has(models.Timed|models.Signals)
	})
}

// keepsRhythm reports whether a pause is what is left of an interval, which is most often little or nothing.
func keepsRhythm(pause *flow.Node) bool {
	d := lifetime.Duration(pause.Arms[0])
	untilGiven := lifetime.ReadsClock(d) && len(d.Node.Args) == 1 && !d.Node.Args[0].DependsOn(lifetime.ReadsClock)
	return d.DependsOn(lifetime.ReadsClock) && !untilGiven
}

// onlySleeps reports whether a pause is the loop's own, or in a callee for which it is no part of some other job.
func onlySleeps(pause *flow.Node) bool {
	entered := pause.Frame.Entered()
	return entered == nil || !anyOf(pause.Task.Nodes, func(n *flow.Node) bool {
		return n.Frame.Inside(entered) && lifetime.Unseen(n) && n.Deferred != nil
	})
}

// failureUnder returns the error of a call, unseen or just returning, that was given ctx; or nil.
func failureUnder(n *flow.Node, ctx *flow.Value) *flow.Value {
	if lifetime.MayWatch(n, ctx) {
		return lifetime.Failure(n)
	}
	f := n.Frame
	if n.Op == flow.Return && f == f.Entered() && lifetime.ReturnsError(f) && slices.ContainsFunc(f.Args, ctx.MayBe) {
		return f.Results[len(f.Results)-1]
	}
	return nil
}

// isLibrarysChoice reports whether another package pauses for as long as a call that cannot be seen says.
func isLibrarysChoice(pause *flow.Node) bool {
	return !pause.Local() && lifetime.Duration(pause.Arms[0]).DependsOn(func(v *flow.Value) bool {
		return v.Kind == flow.Result && !v.Frame.Own && v.Node.Op == flow.Call && v.Node.Name == ""
	})
}
