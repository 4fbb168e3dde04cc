package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/lifetime"
	"github.com/cancellint/cancellint/internal/lower"
	"github.com/cancellint/cancellint/internal/models"
	"github.com/cancellint/cancellint/internal/sketch"
)

// uninterruptible reports code that holds a context and blocks where it cannot see it.
func uninterruptible(c *checker) {
	for _, loop := range c.Loops {
		if !loop.Head.Frame.Own || len(loop.Agains) == 0 || loop.Bound != nil && loop.Bound.Kind == flow.Len {
			continue
		}
		if ctx := c.held(loop.Head); ctx != nil && !c.isEndless(loop, ctx) {
			c.checkSleeps(loop, ctx)
		}
	}
	for _, call := range c.All(flow.Call) {
		canBeBlind := call.Model.Twin != "" || call.Model.Has(models.Reads)
		if !canBeBlind || call.Task.Mode == flow.Goroutine {
			continue
		}
		if !call.Frame.Own && !buildsForCaller(call) {
			continue
		}
		if ctx := c.held(call); ctx != nil {
			c.checkBlindCall(call, ctx)
		}
	}
}

// buildsForCaller reports whether a helper that is given a context makes a request or command for its caller to run.
func buildsForCaller(call *flow.Node) bool {
	return call.Model.Has(models.Carries) && call.Local() && call.Frame.Remoteness() == 1 && call.Frame.Gives(call.Results[0]) &&
		slices.ContainsFunc(call.Frame.Args, func(arg *flow.Value) bool { return arg.Class == sketch.Context })
}

// held returns the live context, with a name, that the code round n should heed; or nil.
func (c *checker) held(n *flow.Node) *flow.Value {
	ctx := lifetime.AtHand(n)
	if ctx == nil && n.Op == flow.Head {
		checks := func(m *flow.Node) bool { return m.Frame == n.Frame && lifetime.Expires(m) && m.Context() != nil }
		if check := lifetime.First(n.Loop.Nodes(), checks); check != nil {
			ctx = check.Context()
		}
	}
	if ctx == nil && n.Op == flow.Call {
		ctx = usedLater(n)
	}
	if ctx == nil || !lifetime.CanEnd(ctx) || n.Deferred != nil {
		return nil
	}
	unnamed := ctx.Kind == flow.Param && !c.source.IsNamed(ctx.Pos)
	if unnamed || flow.From(n).Ended(ctx) {
		return nil
	}
	if ctx.Type() == lower.Request && !servesRequest(ctx.Frame) && !c.heeds(ctx) {
		return nil // the request may be only parsed, with no context behind it
	}
	inherited := ctx.Before(n.Task.Entry) && n.Task.Mode != flow.Main
	watches := func(m *flow.Node) bool { return lifetime.Watches(m, ctx) }
	if inherited && !anyOf(n.Task.Nodes, watches) && !slices.Contains(n.Task.Frame().Args, ctx) {
		return nil
	}
	return ctx
}

// servesRequest reports whether a function that takes a request has the form of a handler or a transport.
func servesRequest(f *flow.Frame) bool {
	return len(f.Func.Results) == 2 || slices.ContainsFunc(f.Args, func(arg *flow.Value) bool { return arg.Class == sketch.Response })
}

// usedLater returns a context that the function has got before n, and puts to use after it; or nil.
func usedLater(n *flow.Node) *flow.Value {
	for _, later := range n.Task.Nodes {
		if later.ID <= n.ID || later.Deferred != nil {
			continue
		}
		for _, ctx := range append(lifetime.Uses(later), later.Frame.Args...) {
			obtained := ctx.Class == sketch.Context && ctx.Before(n) && ctx.Kind != flow.Content && ctx.Kind != flow.Param
			if obtained && later.Frame.Owner() == n.Frame && n.Precedes(later) {
				return ctx
			}
		}
	}
	return nil
}

// isEndless reports a loop that nothing, the context least of all, can end.
func (c *checker) isEndless(loop *flow.Loop, ctx *flow.Value) bool {
	nodes := loop.Nodes()
	mayStop := func(n *flow.Node) bool { return n.Frame.Own && n.Context() != nil || len(n.Next) == 0 }
	noExit := len(loop.Exits()) == 0 && !anyOf(nodes, mayStop)
	deaf := watchesNothing(loop) && !anyOf(nodes, func(n *flow.Node) bool {
		return lifetime.MayWatch(n, ctx) || n.Op == flow.Call && n.CalleeHas(sketch.Active)
	})
	if !noExit && !deaf {
		return false
	}
	doesSomething := func(n *flow.Node) bool { return n.Op == flow.Call || n.Wait != nil && n.Op != flow.Sleep }
	if c.endsProcess(loop.Head.Task) || c.interruptedBy(ctx) || !anyOf(nodes, doesSomething) {
		return false
	}
	// A program's own worker that passes its context on is most often meant to run until the process ends.
	pausesLong := func(n *flow.Node) bool { return n.Blocks() && isLongPause(n, loop) }
	deliberate := !deaf && c.source.Types.Name() == "main" && !anyOf(nodes, pausesLong)
	c.report(c.loopPos(loop), "this loop never checks %s, so it goes on after cancellation", c.contextName(ctx)).
		stepAt(ctx.Pos, "the context is at hand").step(lifetime.First(nodes, (*flow.Node).Blocks), "the loop waits here without it").
		advise("leave the loop when the context ends").strictIf(c.isMoot(ctx) || deliberate)
	return true
}

// interruptedBy reports whether another task closes or kills something when ctx ends.
func (c *checker) interruptedBy(ctx *flow.Value) bool {
	return slices.ContainsFunc(c.Tasks[1:], func(task *flow.Task) bool {
		runsAtEnd := lifetime.MayWatch(task.Origin, ctx) && task.Mode == flow.AfterDone
		watches := runsAtEnd || anyOf(task.Nodes, func(n *flow.Node) bool { return n.Context() != nil })
		return watches && anyOf(task.Nodes, lifetime.Acts)
	})
}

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
			strictIf(c.isMoot(ctx) || isOwnAffair(ctx) || keepsRhythm(wait) || !onlySleeps(wait))
	}
}

// isAbsent reports whether n assumes that there is no context, or none that can end.
func isAbsent(n *flow.Node, ctx *flow.Value) bool {
	return n.Op == flow.Assume && !n.Holds && (n.Obj == ctx || n.Obj.Kind == flow.Done && n.Obj.Args[0] == ctx)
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

func readsClock(v *flow.Value) bool { return v.Kind == flow.Result && v.Node.Model.Has(models.Clock) }

// onlySleeps reports whether a pause is the loop's own, or in a callee for which it is no part of some other job.
func onlySleeps(pause *flow.Node) bool {
	entered := pause.Frame.Entered()
	return entered == nil || !anyOf(pause.Task.Nodes, func(n *flow.Node) bool {
		return n.Frame.Inside(entered) && lifetime.Unseen(n) && n.Deferred != nil
	})
}
