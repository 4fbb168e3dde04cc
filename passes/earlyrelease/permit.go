package earlyrelease

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// A permit is a claim that limits how much work runs.
type permit struct {
	*judge.Function
	claim   lifetime.Claim
	covered []*flow.Task // the work that starts while it is held
}

// permits returns those that the function takes.
func permits(f *judge.Function) []permit {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (all []permit) {
		for _, claim := range lifetime.Claims(f.Graph) {
			if p := (permit{Function: f, claim: claim}); claim.Limits() && !p.isFreeList() {
				p.covered = slices.DeleteFunc(claim.Tasks(), func(task *flow.Task) bool { return !p.covers(task) })
				all = append(all, p)
			}
		}
		return all
	})
}

// isFreeList reports whether the work starts all the same when there is nothing to take.
func (p permit) isFreeList() bool {
	if p.claim.Op != flow.Recv || p.claim.Wait.Blocks() {
		return false
	}
	empty := p.claim.Wait.Arms[len(p.claim.Wait.Arms)-1]
	return slices.ContainsFunc(p.claim.Tasks(), func(task *flow.Task) bool {
		return flow.From(empty).Reach(task.Origin, lifetime.At(p.claim.Retaken)) != nil
	})
}

// covers reports whether a task is work that starts while the permit is held.
func (p permit) covers(task *flow.Task) bool {
	runsOnce := func(share *flow.Node) bool { return share.Model.Effect == models.RunOnce && task.Origin.Within(share) }
	takesPermit := func(n *flow.Node) bool { return n.Op == flow.Acquire || p.claim.Retaken(n) }
	switch {
	case task.Mode != flow.Goroutine, task.Seen() && lifetime.Labour(task) == nil:
		return false
	case lifetime.Any(p.All(flow.Share), runsOnce):
		return false // it runs once for all callers, so the permit counts those that wait
	case lifetime.Any(task.Nodes, takesPermit), slices.ContainsFunc(p.laterLimits(task), heldBy(task)):
		return false // it has a permit of its own, so this one counts the callers that wait for that
	}
	for t := task; t != p.claim.Task; t = t.Parent() {
		last := lifetime.Above(t.Origin, func(n *flow.Node) bool { return n.ID <= p.claim.ID || p.claim.GivenBack(n) })
		if last != nil && last.ID > p.claim.ID {
			return false // the permit was for what came before
		}
	}
	return true
}

// laterLimits returns the other permits that are taken between this one and the start of a task.
func (p permit) laterLimits(task *flow.Task) (later []lifetime.Claim) {
	claims := lifetime.Claims(p.Graph)
	next, _ := slices.BinarySearchFunc(claims, p.claim.ID+1, func(c lifetime.Claim, id int) int { return c.ID - id })
	for _, other := range claims[next:] {
		if other.ID > task.Origin.ID {
			break
		}
		if other.Limits() && !p.claim.Retaken(other.Node) && other.Precedes(task.Origin) {
			later = append(later, other)
		}
	}
	return later
}

func heldBy(task *flow.Task) func(lifetime.Claim) bool {
	return func(claim lifetime.Claim) bool { return len(claim.Returns(task)) > 0 }
}

// decides reports whether n takes part in a race that settles who releases.
var decides = lifetime.Has(models.Decides)

// suspect starts a candidate for a release that the trigger brings about while the work runs. The trigger or the work may be nil.
func (p permit) suspect(release, trigger, work *flow.Node, when string) *judge.Candidate {
	pos := release.Site()
	if release.Graph() != p.Graph || !release.Task.Frame().Own {
		pos = release.Pos()
	}
	return p.Suspect(pos, "%s is given back %s, while the work still runs, so the limit can be exceeded", p.Claimed(p.claim), when).
		Step(p.claim.Node, "taken here").Step(work, "the work starts here").
		Step(trigger, "this does not wait for it").Step(release, "given back here").
		Advise("give it back only in a defer inside the work").
		CausedAt(p.claim.Site()).About(p.claim.Site()).Needs(p.LimitsWork(p.claim))
}

// study gives a candidate its witness, and the fix if that is safe.
func (p permit) study(found *judge.Candidate, release *flow.Path, work *flow.Task) {
	if p.IsCrowded() {
		found.Unweighed()
		return
	}
	found.Along(release).Fix("Move the release into the goroutine", moveRelease(p.Source, p.claim, release.Node, work))
}
