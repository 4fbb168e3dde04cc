package uninterruptible

import (
	"iter"
	"time"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// pause is a long or variable sleep, or a bare receive from a timer, in a loop that retries or polls.
// A check of the context between the pauses does not shorten the one in progress.
var pause = judge.Form{
	Name: "pause",
	Harm: judge.SlowShutdown,
	Find: func(f *judge.Function) {
		for wait, ctx := range blindPauses(f) {
			if !onlyPaces(wait) {
				suspectPause(f, wait, ctx)
			}
		}
	},
}

// blindPauses yields the long pauses of loops, each with the context that cannot cut it short.
func blindPauses(f *judge.Function) iter.Seq2[*flow.Node, *flow.Value] {
	return func(yield func(*flow.Node, *flow.Value) bool) {
		for _, wait := range lifetime.Filter(f.All(flow.Wait), isLongPause) {
			ctx := loopContext(f, wait.Loop)
			switch {
			case ctx == nil || !lifetime.Governs(ctx, wait):
			case !lifetime.Near(wait.Arms[0]): // it is part of a callee's own job
			case isMeantToHang(wait.Loop):
			case isEndless(f, wait.Loop, ctx): // the loop as a whole is reported
			case !yield(wait, ctx):
				return
			}
		}
	}
}

func suspectPause(f *judge.Function, wait *flow.Node, ctx *flow.Value) {
	harm := "so cancellation has to wait for it"
	if !lifetime.IsLastPause(wait, ctx) {
		harm = "and the loop can go on after cancellation"
	}
	f.Suspect(wait.Site(), "%s pauses this loop without watching %s, %s", f.Waited(wait), f.ContextName(ctx), harm).
		StepAt(ctx.Pos, "the context is at hand").Step(wait, "but this cannot see it").
		Advise("wait in a select, on a timer and on the context's Done, and leave the loop if the context has ended").
		CausedAt(f.LoopPos(wait.Loop)).About(f.LoopPos(wait.Loop)).
		Needs(f.CanEnd(ctx, judge.AtAll), f.Overruns(wait, ctx)).UnlessMeant(wait.Loop.Head)
}

// isLongPause reports whether n, in a loop, waits for time alone, and may do so for a second or more.
func isLongPause(n *flow.Node) bool {
	switch {
	case n.Loop == nil || n.Deferred != nil:
		return false
	case !lifetime.Pauses(n) || len(n.Arms) > 1:
		return false
	case n.Arms[0].Op == flow.Recv && lifetime.Above(n, lifetime.Is(flow.StopTimer)) != nil:
		return false // it drains a timer
	}
	length := lifetime.Duration(n.Arms[0])
	return length != nil && lifetime.Longest(length, n.Loop) >= float64(time.Second)
}

func isMeantToHang(loop *flow.Loop) bool {
	return len(loop.Exits()) == 0 && !lifetime.Any(loop.Nodes(), lifetime.Is(flow.Call, flow.Send, flow.Store))
}
