package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// checkUnanswered reports a wait with no way out, for a goroutine that leaves on an expiry without the answer that it owes.
func (c *checker) checkUnanswered() {
	for arm := range c.bareReceives() {
		events, all := lifetime.Peers(c.Graph, arm.Obj)
		answers := lifetime.Filter(events, func(n *flow.Node) bool { return endsWait(n, arm) })
		if !all || len(answers) == 0 || anyOf(answers, func(n *flow.Node) bool { return n.Task != answers[0].Task }) {
			continue
		}
		if worker := answers[0].Task; worker.Mode == flow.Goroutine && worker != arm.Task && !lifetime.HasNewsFirst(arm, worker) {
			c.checkOwed(arm, answers)
		}
	}
}

// endsWait reports whether n is what a receiver needs in order to finish: a close if it takes all there is, and else any answer.
func endsWait(n, arm *flow.Node) bool {
	return n.Op == flow.Close || n.Op == flow.Send && arm.Flags&sketch.Ranged == 0
}

func (c *checker) checkOwed(arm *flow.Node, answers []*flow.Node) {
	worker := answers[0].Task
	isAnswer := func(n *flow.Node) bool { return slices.Contains(answers, n) }
	offersAnswer := func(n *flow.Node) bool { return isAnswer(n) || n.Op == flow.Default && anyOf(n.Wait.Arms, isAnswer) }
	for _, expiry := range c.expiries() {
		// A receiver that alone can end the context knows when it does.
		ctx := expiry.Context()
		if expiry.Task != worker || ctx != nil && !selfLimited(ctx) && lifetime.FromCaller(ctx) == nil {
			continue
		}
		unanswered := flow.From(worker.Entry).Reach(expiry, at(offersAnswer))
		if unanswered == nil || !flow.Own(expiry, arm) || !worker.Frame().Own && !lifetime.Near(worker.Origin) {
			continue
		}
		exit := unanswered.Search(lifetime.IsExit, func(p *flow.Path) bool { return offersAnswer(p.Node) || p.Node == expiry.Wait })
		if exit == nil || lifetime.Bypasses(exit, isAnswer) {
			continue
		}
		c.report(arm.Pos(), "after %s, %s has no limit, and the work can end without answering", c.cause(expiry), c.waited(arm.Wait)).
			step(expiry, "time is up here").step(outcome(exit), "the work returns here with no signal").step(arm, "so this can block for ever").
			advise("signal on every exit, with defer, or wait for the context here too").about(expiry.Pos()).strictIf(c.isMoot(ctx))
		return
	}
}
