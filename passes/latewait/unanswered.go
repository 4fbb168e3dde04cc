package latewait

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// unanswered is a receive with no way out, from a goroutine that leaves on an expiry without the answer that it owes.
var unanswered = judge.Form{
	Name: "unanswered",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for arm := range lifetime.BareReceives(f.Graph) {
			worker := soleAnswerer(arm)
			if worker == nil {
				continue
			}
			isAnswer := func(n *flow.Node) bool { return finishes(n, arm) && n.Obj.MayBe(arm.Obj) }
			for _, expiry := range lifetime.Filter(worker.Nodes, comesUnbidden) {
				exit := exitOwing(expiry, isAnswer)
				if exit == nil || !flow.Own(expiry, arm) || lifetime.HasNewsFirst(arm, worker) {
					continue
				}
				f.Suspect(arm.Pos(), "after %s, %s has no limit, and %s", f.Expiry(expiry), f.Waited(arm.Wait), noAnswer).
					Step(expiry, "time is up here").Step(lifetime.Outcome(exit), "the work returns here with no signal").
					Step(arm, "so this can block for ever").
					Advise("signal on every exit, with defer, or wait for the context here too").
					CausedAt(expiry.Pos()).About(expiry.Pos()).Missing(exit, isAnswer).Needs(f.GivesUp(expiry, judge.AtAll))
			}
		}
	},
}

// finishes reports whether n is what a receiver needs in order to finish: a close if it takes all there is, and else any answer.
func finishes(n, arm *flow.Node) bool {
	return n.Op == flow.Close || n.Op == flow.Send && arm.Flags&sketch.Ranged == 0
}

// soleAnswerer returns the one goroutine, of the same graph, that can end a receive, or nil.
func soleAnswerer(arm *flow.Node) *flow.Task {
	events, all := lifetime.Peers(arm.Graph(), arm.Obj)
	answers := lifetime.Filter(events, func(n *flow.Node) bool { return finishes(n, arm) })
	if !all || len(answers) == 0 {
		return nil
	}
	worker := answers[0].Task
	isAnothers := func(n *flow.Node) bool { return n.Task != worker }
	isInSight := worker.Entry.Graph() == arm.Graph() && worker != arm.Task
	if !isInSight || worker.Mode != flow.Goroutine || lifetime.Any(answers, isAnothers) {
		return nil
	}
	return worker
}

// comesUnbidden reports whether n is an expiry that the receiver does not bring about itself.
func comesUnbidden(n *flow.Node) bool {
	if !lifetime.Expires(n) {
		return false
	}
	ctx := n.Context()
	return ctx == nil || endsUnaided(ctx) || lifetime.FromCaller(ctx) != nil
}

// exitOwing returns a path through the whole of the expiry's task that offers no answer, or nil.
func exitOwing(expiry *flow.Node, isAnswer func(*flow.Node) bool) *flow.Path {
	offers := func(p *flow.Path) bool {
		return isAnswer(p.Node) || p.Op == flow.Default && lifetime.Any(p.Wait.Arms, isAnswer)
	}
	expired := flow.From(expiry.Task.Entry).Reach(expiry, offers)
	if expired == nil {
		return nil
	}
	return expired.Search(lifetime.IsExit, func(p *flow.Path) bool { return offers(p) || p.Node == expiry.Wait })
}
