package neverstarted

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// skipped is a path from a claim that neither starts its task nor gives it back: the launcher refuses the task,
// the send to the queue loses, or a return or continue comes first.
var skipped = judge.Form{
	Name: "skipped",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, s := range skips(f) {
			if !s.isOptional() {
				s.report()
			}
		}
	},
}

// A skip is a detour round the launches of the task that has the cleanup.
type skip struct {
	holding
	detour
	cleanup  *flow.Node
	launches []*flow.Node
}

func skips(f *judge.Function) []skip {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (all []skip) {
		for _, h := range handOffs(f) {
			for _, h.carriers = range h.shares() {
				for _, d := range h.detours() {
					all = append(all, skip{h.holding, d, h.cleanup(), h.launches()})
				}
			}
		}
		for _, item := range queuedItems(f) {
			for _, d := range item.detours() {
				all = append(all, skip{item.holding, d, item.cleanup, item.sends()})
			}
		}
		for _, item := range seatedItems(f) {
			for _, d := range item.detours() {
				all = append(all, skip{item.holding, d, item.cleanup, item.seatings})
			}
		}
		return slices.DeleteFunc(all, func(s skip) bool { return !s.isOwn() || s.goesWithResult() })
	})
}

func (s skip) report() {
	cause := "on this path the task never starts, so"
	if s.claim.Kind == lifetime.Resource {
		cause = "on this path the task that would close it never starts, so"
	} else if origin := s.cleanup.Task.Origin; origin != nil && (origin.Op == flow.Store || origin.Op == flow.Return) {
		cause = "on this path the function with the cleanup is never handed on, so"
	}
	found := s.suspect(s.site(), cause)
	if !s.fork.Frame.Own && s.fork.Local() && s.ret != nil {
		found.StepAt(s.fork.Site(), "this can refuse the task")
	}
	const turnsAway = "this way, the task does not run"
	if s.fork.Op == flow.Assume {
		found.StepAt(s.fork.Pos(), turnsAway) // that the cleanup lies on the other side of this test is the defect, and no doubt
	} else {
		found.Step(s.fork, turnsAway)
	}
	found.Step(s.cleanup, "and only the task gives it back").
		Advise("give it back on this path too").Needs(s.CanTurn(s.fork), s.Missed(s.claim, s.fork, s.path))
	if s.IsCrowded() {
		found.Unweighed()
		return
	}
	found.Along(s.path).Fix("Give it back on this path", s.giveBack())
	if s.restsOnEarlierFlag() {
		found.Missing(s.path, s.isLaunch)
	}
}

// site returns the return that the fork leads to, or else the fork.
func (s skip) site() token.Pos {
	if s.ret != nil && s.ret.Frame.Own {
		return s.ret.Pos()
	}
	return placeOf(s.Function, s.fork, s.fork.Site())
}

func (s skip) isLaunch(n *flow.Node) bool { return slices.Contains(s.launches, n) }

// isOwn reports whether the skip is a matter for this function, and not for a callee.
func (s skip) isOwn() bool {
	ownsCleanup := s.cleanup.Graph() == s.Graph && flow.Own(s.claim.Node, s.cleanup)
	return ownsCleanup || flow.Own(s.claim.Node, s.fork)
}

// goesWithResult reports whether the function chooses to succeed with the claim held, for another function to give back later.
func (s skip) goesWithResult() bool {
	ret, homes := s.path.Departure(), s.claim.On.Homes()
	succeeds := ret != nil && lifetime.ReturnsError(ret.Frame) && !lifetime.Failed(ret)
	chooses := s.fork.Op == flow.Assume && s.fork.Frame.Own
	if !succeeds || !chooses || len(homes) == 0 {
		return false
	}
	return lifetime.Any(lifetime.EventsAndCallers(s.Graph, homes[0], s.claim.GivenBack), func(n *flow.Node) bool {
		isPartOfThis := slices.ContainsFunc(s.Tasks, func(t *flow.Task) bool { return lifetime.Runs(t, n.Graph().Func) })
		return !isPartOfThis && !lifetime.Any(n.Graph().Nodes, s.claim.Retaken)
	})
}

// restsOnEarlierFlag reports whether the fork tests a flag that was worked out before the claim, and may have decided that too.
func (s skip) restsOnEarlierFlag() bool {
	if s.fork.Op != flow.Assume || s.fork.Obj.Class != sketch.Bool || s.fork.Obj.Kind != flow.Choice {
		return false
	}
	flag := s.path.Last(lifetime.Among(s.fork)).Value(s.fork.Obj)
	return flag.Before(s.claim.Node) && lifetime.Above(s.claim.Node, lifetime.Is(flow.Assume)) != nil
}

// shares returns the groups of tasks of which one must start: all of them, or each by itself if the count was raised for each.
func (h handOff) shares() [][]*flow.Task {
	if n, _ := h.claim.Amount(); n > 1 && int(n) == len(h.carriers) {
		return slices.Collect(slices.Chunk(h.carriers, 1))
	}
	return [][]*flow.Task{h.carriers}
}

// detours returns the ways round the launches on which the claim is kept.
func (h handOff) detours() []detour {
	loop := lifetime.OriginIn(h.claim.Task, h.carriers[0].Origin).Loop
	inBulk := loop != nil && !loop.Contains(h.claim.Node)
	amount, known := h.claim.Amount()
	isCount := h.claim.Kind == lifetime.Count
	switch {
	case inBulk && isCount && loop.Bound == h.claim.Val:
		return h.idlePasses(loop)
	case !known, inBulk && isCount && amount != 1:
		return nil // the count may be worked out to match the launches
	case inBulk && !isCount && loop.Counted:
		return nil // the list may never be empty
	}
	return detours(h.claim.Held(), h.launches(), h.showsLeak, h.settles)
}

// idlePasses returns the ways round the launch within a loop, if the count was raised beforehand for every pass.
func (h handOff) idlePasses(loop *flow.Loop) (found []detour) {
	repeats := func(p *flow.Path) bool { return p.Op == flow.Again && p.Loop == loop }
	settlesOrLeaves := func(p *flow.Path) bool { return h.settles(p) || !loop.Contains(p.Node) }
	for _, d := range detours(flow.From(loop.Head), h.launches(), repeats, settlesOrLeaves) {
		if d.path = d.path.Search(h.showsLeak, lifetime.At(lifetime.Is(flow.Subtract))); d.path != nil {
			found = append(found, d)
		}
	}
	return found
}

// settles reports whether, at this point of a path, the claim may be seen to.
func (h handOff) settles(p *flow.Path) bool {
	switch {
	case h.handsOver(p.Node), h.mayGiveBack(p.Node):
		return true
	case h.claim.Op == flow.Recv && p.AssumesNothingCame(h.claim.Node), h.claim.Kind == lifetime.Resource && p.AssumesNil(h.claim.On):
		return true // nothing was taken
	case h.claim.Kind == lifetime.Resource && h.findsKindOfFailure(p.Node):
		return true
	case p.Op == flow.Send:
		return p.Val.Class.Callable() || h.feedsWorker(p.Node)
	case p.Op == flow.Defer:
		return h.defersRemoval(p.Node)
	}
	return !p.Frame.Own && delegates(p.Node) // the launcher has another way to run the task
}

// findsKindOfFailure reports whether n is where a predicate, such as IsTemporary, holds for the error of the call that was to open the resource.
func (h handOff) findsKindOfFailure(n *flow.Node) bool {
	err := lifetime.Failure(h.claim.Node)
	if err == nil || n.Op != flow.Assume || !n.Holds || n.Obj.Class != sketch.Bool {
		return false
	}
	return n.Obj.Kind == flow.Result && slices.Contains(n.Obj.Node.Args, err)
}

// delegates reports whether n starts, or may start, another task.
func delegates(n *flow.Node) bool {
	return n.Op == flow.Spawn || n.Op == flow.Call && n.CalleeHas(sketch.Active)
}

// feedsWorker reports whether a send may go to a worker that gives a claim back for each item that it takes.
func (h handOff) feedsWorker(send *flow.Node) bool {
	inLoop := func(n *flow.Node) bool { return n.Loop != nil }
	return slices.ContainsFunc(h.carriers, func(task *flow.Task) bool {
		return inLoop(task.Origin) && task.Origin.Precedes(send) && lifetime.Any(h.claim.Returns(task), inLoop)
	})
}

// defersRemoval reports whether a deferred callee removes the entry, unless it finds it gone or replaced.
func (h handOff) defersRemoval(deferred *flow.Node) bool {
	isItsDoing := func(removal *flow.Node) bool { return removal.Deferred == deferred }
	return h.claim.Kind == lifetime.Entry && deferred.Name != "" && lifetime.Any(h.claim.OwnReturns(), isItsDoing)
}
