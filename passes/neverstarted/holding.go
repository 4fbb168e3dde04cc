package neverstarted

import (
	"go/token"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// A holding is a claim that the function makes.
type holding struct {
	*judge.Function
	claim lifetime.Claim
}

var consequences = map[lifetime.Kind]string{
	lifetime.Permit: "is never released", lifetime.Slot: "is never freed", lifetime.Tally: "never comes down",
	lifetime.Count: "never reaches zero", lifetime.Lock: "is never released", lifetime.Entry: "is never removed",
	lifetime.Resource: "is never closed",
}

// suspect starts a candidate whose message goes on from its cause to say what becomes of the claim.
func (h holding) suspect(pos token.Pos, cause string) *judge.Candidate {
	return h.Suspect(pos, "%s %s %s", cause, h.Claimed(h.claim), consequences[h.claim.Kind]).
		Step(h.claim.Node, "taken here").CausedAt(h.claim.Site()).About(h.claim.Site())
}

// isCounted reports whether the claim is a permit or a count, which a task can give back without being handed anything.
func (h holding) isCounted() bool { return h.claim.Kind <= lifetime.Count }

// showsLeak reports whether a path that has kept the claim has come to where that does harm.
func (h holding) showsLeak(p *flow.Path) bool {
	switch {
	case p.Op == flow.Join:
		return p.Obj.MayBe(h.claim.On)
	case p.Node == h.claim.Node:
		return h.claim.Kind != lifetime.Count || h.outlives(p)
	case p.Op == flow.Exit:
		return h.outlives(p) && !h.diesWithGroup(p)
	}
	return false
}

// outlives reports whether any code can still get at what was claimed, once a path has left or come round again.
func (h holding) outlives(leak *flow.Path) bool {
	on := h.claim.On
	isNewSemaphore := h.claim.Kind == lifetime.Permit && on.Kind == flow.Result && on.Node.Model.Has(models.Quiet)
	if madeHere := on.Local() || isNewSemaphore; !madeHere || on.Root().Before(h.claim.Task.Entry) {
		return !h.callerMakesUp()
	}
	if ret := leak.Departure(); ret != nil && ret.Carries(on.Root()) {
		return true
	}
	goesOn := leak.Op != flow.Exit
	return lifetime.Any(h.On(on), func(wait *flow.Node) bool {
		start := wait.Task.Origin
		switch {
		case wait.Op != flow.Join:
			return false
		case wait.Task == h.claim.Task:
			return goesOn && h.claim.Precedes(wait)
		case goesOn, start == nil:
			return true
		}
		return start.Dominates(h.claim.Node) || leak.Last(lifetime.Among(start)) != nil
	})
}

// diesWithGroup reports whether a path ends the only tasks that look at a count, by failing their group.
func (h holding) diesWithGroup(exit *flow.Path) bool {
	isLocalTally := h.claim.Kind == lifetime.Tally && h.claim.On.Local()
	return isLocalTally && lifetime.EndsGroup(h.claim.Task) && lifetime.LeavesFailing(exit)
}

// isAwaited reports whether anything can wait for the claim to be given back.
func (h holding) isAwaited() bool {
	switch {
	case !h.claim.On.Local() || lifetime.Escapes(h.Graph, h.claim.On.Root()):
		return true
	case h.claim.Loop != nil && h.claim.Kind != lifetime.Count:
		return true // the next pass takes it again
	}
	return lifetime.Any(h.Nodes[h.claim.ID+1:], func(n *flow.Node) bool {
		return (n.Op == flow.Join || h.claim.Retaken(n)) && n.Obj.MayBe(h.claim.On)
	})
}
