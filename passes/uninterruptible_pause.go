package passes

import (
	"slices"
	"time"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/lifetime"
	"github.com/cancellint/cancellint/internal/models"
)

// isLongPause reports whether n waits for time alone, and may do so for a second or more.
func isLongPause(n *flow.Node, loop *flow.Loop) bool {
	if !lifetime.Pauses(n) || len(n.Arms) > 1 || n.Deferred != nil {
		return false
	}
	d := lifetime.Duration(n.Arms[0])
	drains := n.Arms[0].Op == flow.Recv && lifetime.Above(n, lifetime.Is(flow.StopTimer)) != nil
	return d != nil && !drains && !lifetime.Brief(d, loop)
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
		if lifetime.Above(wait, func(n *flow.Node) bool { return isAbsent(n, ctx) }) != nil {
			continue
		}
		c.report(wait.Site(), "%s pauses this loop without watching %s, so cancellation has to wait for it", c.waited(wait), c.contextName(ctx)).
			stepAt(ctx.Pos, "the context is at hand").step(wait, "but this cannot see it").
			advise("wait in a select, on a timer and on the context's Done").about(c.loopPos(loop)).
			strictIf(c.isMoot(ctx) || isOwnAffair(ctx) || keepsRhythm(wait) || !onlySleeps(wait)).
			strictIf(onlyPaces(wait) || overshootsLittle(wait, ctx) || c.holdsUpNobody(wait, ctx))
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

// overshootsLittle reports whether a loop that checks its own deadline, or follows a ticker, pauses for a second at most.
func overshootsLittle(pause *flow.Node, ctx *flow.Value) bool {
	d, constant := lifetime.Duration(pause.Arms[0]).Constant()
	checks := func(n *flow.Node) bool { return n.Context() == ctx }
	return constant && time.Duration(d) <= time.Second && (lifetime.OnBackground(ctx) || pause.Arms[0].Periodic()) && anyOf(pause.Loop.Nodes(), checks)
}

// holdsUpNobody reports whether a pause is in a goroutine that is left behind when ctx ends, and stops by itself after it.
func (c *checker) holdsUpNobody(pause *flow.Node, ctx *flow.Value) bool {
	return anyOf(pause.Loop.Nodes(), func(n *flow.Node) bool { return lifetime.Watches(n, ctx) }) &&
		slices.ContainsFunc(c.abandonments(), func(a lifetime.Abandonment) bool { return a.Work == pause.Task && a.Onward(lifetime.IsExit) != nil })
}

// isOwnAffair reports whether the function made ctx from nothing and without a limit, so that no caller is waiting for it to end.
func isOwnAffair(ctx *flow.Value) bool {
	return lifetime.OnBackground(ctx) && !slices.ContainsFunc(lifetime.Lineage(ctx), func(v *flow.Value) bool {
		return v.Kind == flow.Derived && v.Node.Model.Has(models.Timed|models.Signals)
	})
}

// keepsRhythm reports whether a pause is what is left of an interval, which is most often little or nothing.
func keepsRhythm(pause *flow.Node) bool {
	return lifetime.Duration(pause.Arms[0]).DependsOn(readsClock)
}

// onlySleeps reports whether a pause is the loop's own, or in a callee for which it is no part of some other job.
func onlySleeps(pause *flow.Node) bool {
	entered := pause.Frame.Entered()
	return entered == nil || !anyOf(pause.Task.Nodes, func(n *flow.Node) bool {
		return n.Frame.Inside(entered) && lifetime.Unseen(n) && n.Deferred != nil
	})
}
