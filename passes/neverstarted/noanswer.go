package neverstarted

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// noAnswer is a goroutine that can fail and leave without the one reply that its starter waits for.
var noAnswer = judge.Form{
	Name: "noanswer",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for wait := range lifetime.BareReceives(f.Graph) {
			replies := repliesTo(wait)
			if len(replies) == 0 || !expectsOneEach(wait, replies) {
				continue
			}
			for _, exit := range silentFailures(replies) {
				ret, failure := lifetime.Outcome(exit), exit.Last(fails)
				f.Suspect(ret.Pos(), "the task can end here without answering, so the wait for %s never ends", f.Subject(wait, "the channel")).
					Step(failure.Node, "after this failure").Step(ret, "the task can leave with no answer").Step(wait, blocksForEver).
					Advise("answer on every exit, with the error if there is one").CausedAt(wait.Pos()).About(wait.Pos()).
					Needs(f.Awaited(wait.Task)).Along(exit)
			}
		}
	},
}

// expectsOneEach reports whether a wait counts on exactly one reply from each goroutine.
func expectsOneEach(wait *flow.Node, replies []*flow.Node) bool {
	task := replies[0].Task
	switch {
	case wait.Flags&sketch.Ranged != 0, wait.Loop != nil && !wait.Loop.Counted:
		return false // it takes as many as come
	case task.Mode != flow.Goroutine, lifetime.HasNewsFirst(wait, task):
		return false
	}
	return !lifetime.Any(replies, func(n *flow.Node) bool { return n.Op != flow.Send || !n.Frame.Own || !lifetime.Alone(n) })
}

func fails(p *flow.Path) bool { return p.AssumesFailure() && p.Frame.Own }

// silentFailures returns a path to each return by which the replies' task leaves after a failure, and tells nobody.
func silentFailures(replies []*flow.Node) (exits []*flow.Path) {
	acts := lifetime.At(lifetime.Acts)
	flow.From(replies[0].Task.Entry).Find(func(p *flow.Path) flow.Verdict {
		if slices.Contains(replies, p.Node) {
			return flow.Stop
		}
		if fails(p) {
			for _, ret := range lifetime.Every(p, lifetime.At((*flow.Node).Ends), acts) {
				if exit := ret.Search(lifetime.IsExit, acts); exit != nil {
					exits = append(exits, exit)
				}
			}
		}
		return flow.Go
	})
	return exits
}
