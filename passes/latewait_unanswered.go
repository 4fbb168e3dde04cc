package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/lifetime"
	"github.com/cancellint/cancellint/internal/sketch"
)

// checkUnanswered reports a wait with no way out, for a goroutine that leaves on an expiry without the answer that it owes.
func (c *checker) checkUnanswered() {
	for _, arm := range c.All(flow.Recv) {
		if arm.Obj.Kind != flow.Channel || !arm.Task.Frame().Own || !lifetime.Alone(arm) || !holdsUpCaller(arm.Task) {
			continue
		}
		events, all := lifetime.Peers(c.Graph, arm.Obj)
		answers := lifetime.Filter(events, func(n *flow.Node) bool { return endsWait(n, arm) })
		if !all || len(answers) == 0 || anyOf(answers, func(n *flow.Node) bool { return n.Task != answers[0].Task }) {
			continue
		}
		if worker := answers[0].Task; worker.Mode == flow.Goroutine && worker != arm.Task && !isReadyFirst(arm, events) {
			c.checkOwed(arm, answers)
		}
	}
}

// endsWait reports whether n is what a receiver needs in order to finish: a close if it takes all there is, and else any answer.
func endsWait(n, arm *flow.Node) bool {
	return n.Op == flow.Close || n.Op == flow.Send && arm.Flags&sketch.Ranged == 0
}

// isReadyFirst reports whether the receiver has taken from the channel, or has polled it, on its way to the arm, and so knows more than is seen.
func isReadyFirst(arm *flow.Node, events []*flow.Node) bool {
	return anyOf(events, func(n *flow.Node) bool { return n.Op == flow.Recv && n != arm && n.Task == arm.Task })
}

func (c *checker) checkOwed(arm *flow.Node, answers []*flow.Node) {
	worker := answers[0].Task
	for _, expiry := range c.expiries() {
		ctx := expiry.Context()
		if expiry.Task != worker || ctx == nil || lifetime.Above(expiry, func(n *flow.Node) bool { return slices.Contains(answers, n) }) != nil {
			continue
		}
		// A receiver that watches the context itself may never come to this wait, and one that alone can end it knows when it does.
		if !selfLimited(ctx) && lifetime.FromCaller(ctx) == nil || anyOf(arm.Task.Nodes, func(n *flow.Node) bool { return n.Context() != nil && n.Precedes(arm) }) {
			continue
		}
		if followsHandshake(arm, expiry) {
			continue
		}
		exit := flow.From(expiry).Search(lifetime.IsExit, func(p *flow.Path) bool { return slices.Contains(answers, p.Node) || p.Node == expiry.Wait })
		if exit == nil || !flow.Own(expiry, arm) || !expiry.Task.Frame().Own && !lifetime.Near(worker.Origin) {
			continue
		}
		c.report(arm.Pos(), "after %s, %s has no limit, and the work can end without answering", c.cause(expiry), c.waited(arm.Wait)).
			step(expiry, "time is up here").step(outcome(exit), "the work returns here with no signal").step(arm, "so this can block for ever").
			advise("signal on every exit, with defer, or wait for the context here too").about(expiry.Pos()).strictIf(c.isMoot(ctx))
		return
	}
}

// followsHandshake reports whether the receiver comes to an arm only after it has met the worker in another case of the expiry's select.
func followsHandshake(arm, expiry *flow.Node) bool {
	return lifetime.Above(arm.Wait, func(met *flow.Node) bool {
		return anyOf(expiry.Wait.Arms, func(other *flow.Node) bool {
			return other != expiry && other.Obj != nil && other.Obj == met.Obj && other.Op != met.Op
		})
	}) != nil
}
