package uninterruptible

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// endless is a loop that nothing, the context least of all, can end.
var endless = judge.Form{
	Name: "endless",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, loop := range f.Loops {
			if ctx := loopContext(f, loop); ctx != nil && isEndless(f, loop, ctx) && !isDaemon(f, loop, ctx) {
				suspectLoop(f, loop, ctx)
			}
		}
	},
}

func suspectLoop(f *judge.Function, loop *flow.Loop, ctx *flow.Value) {
	f.Suspect(f.LoopPos(loop), "this loop never checks %s, so it goes on after cancellation", f.ContextName(ctx)).
		StepAt(ctx.Pos, "the context is at hand").
		Step(lifetime.First(loop.Nodes(), (*flow.Node).Blocks), "the loop waits here without it").
		Advise("leave the loop when the context ends; if it must outlive that, start it under context.WithoutCancel").
		Needs(f.CanEnd(ctx, judge.AtAll)).UnlessMeant(loop.Head)
}

func isEndless(f *judge.Function, loop *flow.Loop, ctx *flow.Value) bool {
	type question struct{ *flow.Loop }
	doesSomething := func(n *flow.Node) bool { return n.Op == flow.Call || n.Wait != nil && n.Op != flow.Sleep }
	return flow.Remember(f.Graph, question{loop}, func() bool {
		if !lifetime.Any(loop.Nodes(), doesSomething) || isInterrupted(f, ctx) {
			return false
		}
		return hasNoExit(loop) || isDeaf(loop, ctx)
	})
}

func hasNoExit(loop *flow.Loop) bool {
	mayStop := func(n *flow.Node) bool {
		mayExit := len(n.Next) == 0 || n.MayExitOnError()
		return n.Frame.Own && n.Context() != nil || mayExit
	}
	return len(loop.Exits()) == 0 && !lifetime.Any(loop.Nodes(), mayStop)
}

// isDeaf reports whether nothing in a loop can hear of the end of ctx, or of any other signal.
func isDeaf(loop *flow.Loop, ctx *flow.Value) bool {
	return lifetime.WatchesNothing(loop) && !lifetime.Any(loop.Nodes(), func(n *flow.Node) bool {
		switch {
		case lifetime.MayWatch(n, ctx):
			return true
		case n.Op == flow.Call:
			return n.CalleeHas(sketch.Active)
		}
		return n.Op == flow.Recv && isMadeUnder(n.Obj, ctx)
	})
}

// isMadeUnder reports whether a channel is, or belongs to, the result of a call that was given ctx, and so may be closed at its end.
func isMadeUnder(ch, ctx *flow.Value) bool {
	return slices.ContainsFunc(append(ch.Owners(), ch), func(v *flow.Value) bool { return v.Kind == flow.Result && lifetime.MayWatch(v.Node, ctx) })
}
