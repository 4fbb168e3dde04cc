package passes

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func init() { unported["uninterruptible"] = checkUninterruptibleRule }

// checkUninterruptibleRule reports code that holds a context and blocks where it cannot see it.
func checkUninterruptibleRule(c *checker) {
	for _, loop := range c.Loops {
		if !loop.Head.Frame.Own || len(loop.Agains) == 0 || loop.Bound != nil && loop.Bound.Kind == flow.Len {
			continue
		}
		if ctx := c.held(loop.Head); ctx != nil && !c.checkEndless(loop, ctx) {
			c.checkSleeps(loop, ctx)
		}
	}
	for _, call := range c.All(flow.Call) {
		canBeBlind := call.Model.Twin != "" || call.Model.Has(models.Reads)
		if !canBeBlind || call.Task.Mode == flow.Goroutine {
			continue
		}
		if ctx := c.held(call); ctx != nil && c.answersFor(call, ctx) {
			c.checkBlindCall(call, ctx)
		}
	}
}

// answersFor reports whether it is for the function under check to see that ctx reaches a call.
func (c *checker) answersFor(call *flow.Node, ctx *flow.Value) bool {
	return call.Frame.Own || buildsForCaller(call) || c.twinOfCallee(call) != "" || isStageOfBudget(call, ctx) || c.isWholeJob(call, ctx)
}

// isWholeJob reports whether a call is in a helper of this package that takes no context, and the function has only checked its own beforehand.
func (c *checker) isWholeJob(call *flow.Node, ctx *flow.Value) bool {
	if call.Frame.Remoteness() != 1 || !call.Local() || slices.ContainsFunc(call.Frame.Args, lifetime.IsPlainContext) {
		return false
	}
	checked := lifetime.Above(call, func(n *flow.Node) bool { return n.Op == flow.Default && n.Frame.Own && n.Wait.Arms[0].Context() == ctx })
	return checked != nil && !anyOf(c.All(flow.Call), func(n *flow.Node) bool { return lifetime.MayWatch(n, ctx) })
}

// buildsForCaller reports whether a helper makes a request, command or connection for its caller to use.
func buildsForCaller(call *flow.Node) bool {
	dials := call.Model.Has(models.Opens) && call.Model.Twin != "" && lifetime.Near(call)
	return (call.Model.Has(models.Carries) || dials) && call.Local() && call.Frame.Remoteness() == 1 && call.Frame.Gives(call.Results[0])
}

// twinOfCallee returns the form with a context of the helper that makes a call with none, or "".
func (c *checker) twinOfCallee(call *flow.Node) string {
	if call.Model.Twin == "" || call.Frame.Remoteness() != 1 {
		return ""
	}
	return lower.ContextTwin(c.source.StaticCallee(call.Site()))
}

// held returns the live context, with a name, that the code round n should heed; or nil.
func (c *checker) held(n *flow.Node) *flow.Value {
	ctx := lifetime.AtHand(n)
	if ctx == nil && n.Op == flow.Head {
		checks := func(m *flow.Node) bool {
			return m.Frame == n.Frame && lifetime.Expires(m) && m.Context() != nil && !n.Loop.Renews(m.Context())
		}
		if check := lifetime.First(n.Loop.Nodes(), checks); check != nil {
			ctx = check.Context()
		} else {
			ctx = cmp.Or(timedForLoop(n.Loop), checkedThroughChild(n.Loop))
		}
	}
	if ctx == nil && n.Op == flow.Call {
		ctx = cmp.Or(checkedEarlier(n), usedLater(n))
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

// checkedThroughChild returns the context from outside a loop of which each pass makes a child and checks it, or nil.
func checkedThroughChild(loop *flow.Loop) *flow.Value {
	for _, check := range loop.Nodes() {
		if check.Frame != loop.Head.Frame || !lifetime.Expires(check) || check.Context() == nil || flow.From(check).Reach(loop.Head, nil) != nil {
			continue
		}
		for _, ctx := range lifetime.Lineage(check.Context()) {
			if ctx.Kind == flow.Field && !loop.Renews(ctx) {
				return ctx
			}
		}
	}
	return nil
}

// servesRequest reports whether a function that takes a request has the form of a handler or a transport.
func servesRequest(f *flow.Frame) bool {
	return len(f.Func.Results) == 2 || slices.ContainsFunc(f.Args, func(arg *flow.Value) bool { return arg.Class == sketch.Response })
}

// checkedEarlier returns a context that the function has found to be live on its way to n, or nil.
func checkedEarlier(n *flow.Node) *flow.Value {
	check := lifetime.Above(n, func(d *flow.Node) bool {
		return d.Op == flow.Default && d.Frame == n.Frame && d.Wait.Arms[0].Context() != nil && d.Wait.Arms[0].Noticed()
	})
	if check == nil {
		return nil
	}
	return check.Wait.Arms[0].Context()
}

// timedForLoop returns a context that the function has given a timeout before a loop, and works under in it; or nil.
func timedForLoop(loop *flow.Loop) *flow.Value {
	for _, n := range loop.Nodes() {
		for _, ctx := range lifetime.Uses(n) {
			if ctx.Kind == flow.Derived && ctx.Frame.Own && ctx.Node.Model.Has(models.Timed) && !loop.Renews(ctx) {
				return ctx
			}
		}
	}
	return nil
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

// checkEndless reports a loop that nothing, the context least of all, can end.
func (c *checker) checkEndless(loop *flow.Loop, ctx *flow.Value) bool {
	nodes := loop.Nodes()
	mayStop := func(n *flow.Node) bool { return n.Frame.Own && n.Context() != nil || len(n.Next) == 0 }
	noExit := len(loop.Exits()) == 0 && !anyOf(nodes, mayStop)
	deaf := lifetime.WatchesNothing(loop) && !anyOf(nodes, func(n *flow.Node) bool {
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

// passesOn reports whether the function gives a plain context to some call.
func (c *checker) passesOn(ctx *flow.Value) bool {
	return ctx.Class == sketch.Context && anyOf(c.Carrying(ctx), lifetime.Is(flow.Call))
}
