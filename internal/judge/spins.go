package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// KeepsSpinning is TakesLong for a loop that a Done case leads back into: does it go on for long?
func (f *Function) KeepsSpinning(done *flow.Node, hasOtherExit bool) Answer {
	endsLoop := func(arm *flow.Node) bool {
		return lifetime.Any(done.Loop.Exits(), arm.Dominates) && isAnsweredSoon(arm, done.Context())
	}
	if done.Context() != nil && lifetime.Any(done.Wait.Arms, endsLoop) {
		return no("The loop ends with the answers of goroutines that work under the same context, and always answer.")
	}
	if done.Context() == nil && hasOtherExit && isFirstStepOfStop(done) {
		return no("The loop has another way out, and whatever closes the channel goes on to give other signals.")
	}
	return yes("The end of the context does not bring the end of the loop nearer.")
}

// isFirstStepOfStop reports whether each close of an arm's channel is followed by a send, another close or the like.
func isFirstStepOfStop(arm *flow.Node) bool {
	events, _ := lifetime.Peers(arm.Graph(), arm.Obj)
	closes := lifetime.Filter(events, lifetime.Is(flow.Close))
	return len(closes) > 0 && !lifetime.Any(closes, func(first *flow.Node) bool {
		return !lifetime.Any(first.Following()[1:], func(n *flow.Node) bool {
			stopsOther := n.Op == flow.Call && models.TidiesUp(n.Name)
			return stopsOther || lifetime.Is(flow.Send, flow.Close, flow.Cancel)(n) && n.Deferred == nil
		})
	})
}

// isAnsweredSoon reports whether a receive is served only by goroutines that give ctx to their work, and send on every way out.
func isAnsweredSoon(recv *flow.Node, ctx *flow.Value) bool {
	if recv.Op != flow.Recv || recv.Obj.Kind != flow.Channel {
		return false
	}
	events, all := lifetime.Peers(recv.Graph(), recv.Obj)
	answers := func(n *flow.Node) bool { return lifetime.Signals(n, recv) }
	mayLag := func(answer *flow.Node) bool {
		task := answer.Task
		switch {
		case task.Mode != flow.Goroutine, answer.Loop != nil:
			return true
		case !lifetime.Any(task.Nodes, func(n *flow.Node) bool { return lifetime.Watches(n, ctx) }):
			return true
		}
		return flow.From(task.Entry).Search(lifetime.IsExit, lifetime.At(answers)) != nil
	}
	given := lifetime.Filter(events, answers)
	return all && len(given) > 0 && !lifetime.Any(given, mayLag)
}
