package neverstarted

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// earlyExit is a task that starts, and can return before it has arranged to give the claim back.
var earlyExit = judge.Form{
	Name: "earlyexit",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, h := range handOffs(f) {
			for _, task := range h.carriers {
				h.reportExits(task)
			}
		}
	},
}

func (h handOff) reportExits(task *flow.Task) {
	if !h.restsOn(task) {
		return
	}
	cleanups := h.claim.Returns(task)
	settles := func(p *flow.Path) bool {
		return h.mayGiveBack(p.Node) || p.AssumesNil(h.claim.On) || h.passesOn(task, p.Node)
	}
	for _, d := range detours(flow.From(task.Entry), cleanups, lifetime.IsExit, settles) {
		exit := exitOf(d, cleanups[0])
		if exit == nil || h.mayOweNothing(d) || !h.isAwaited() {
			continue
		}
		found := h.suspect(placeOf(h.Function, exit, exit.Pos()), "the task can end here before its cleanup, so").
			Step(task.Origin, "the task is to give it back")
		if !d.fork.Dominates(exit) {
			found.Step(d.fork, "this is one way to the exit")
		}
		found.Step(exit, "but it can leave here").Step(cleanups[0], "and skip this").
			Advise("give it back in a defer at the top of the task").
			Needs(h.CanTurn(d.fork), h.Missed(h.claim, d.fork, d.path))
		if h.IsCrowded() {
			found.Unweighed()
		} else {
			found.Along(d.path)
		}
	}
}

// restsOn reports whether it is up to this task alone to give the claim back.
func (h handOff) restsOn(task *flow.Task) bool {
	first := h.carriers[0]
	isRival := func(other *flow.Task) bool { return !other.Under(task) }
	switch {
	case isHook(task), h.claim.Returns(task)[0].Loop != nil:
		return false
	case first.Mode == flow.Goroutine && lifetime.Any(h.claim.OwnReturns(), first.Origin.Precedes):
		return false // its starter may do so
	case len(h.claim.Returns(task.Parent())) > 0:
		return false
	case h.claim.Kind == lifetime.Entry:
		return len(h.carriers) == 1
	}
	return h.claim.Kind == lifetime.Count || !slices.ContainsFunc(h.carriers, isRival)
}

// passesOn reports whether n hands the claim to a task of the task's own.
func (h handOff) passesOn(task *flow.Task, n *flow.Node) bool {
	return slices.ContainsFunc(h.carriers, func(t *flow.Task) bool {
		return t != task && t.Under(task) && lifetime.HandsOver(n, t)
	})
}

// mayOweNothing reports whether the fork may be the very test of whether the task has anything to give back.
func (h handOff) mayOweNothing(d detour) bool {
	fork, task := d.fork, d.fork.Task
	testsEarlier := func(n *flow.Node) bool {
		return n.Op == flow.Assume && n.Obj.Before(task.Entry) && !isAssignedBy(task, n.Obj)
	}
	switch {
	case !flow.Own(h.claim.Node, fork), !h.claim.Frame.Own && !fork.Local():
		return true // that is between its callees
	case lifetime.ReadsOwnState(fork), fork.Op == flow.Send:
		return true // the state may say who owns it, and a send may pass it on
	case h.testsCarriersFlag(fork), fork.Op == flow.Assume && !fork.AssumesFailure() && h.isSharedOut(task):
		return true
	case testsEarlier(fork), !h.claim.Dominates(task.Origin) && d.path.Passes(testsEarlier):
		return true // the same test may have decided whether it was taken
	case h.claim.Kind == lifetime.Resource:
		return fork.Op == flow.Assume && !fork.AssumesFailure() // a task that succeeds often hands it on
	case h.claim.Kind == lifetime.Entry && assumesSuccess(fork):
		return true // an entry that only a failure removes is meant to stay
	case h.claim.Kind == lifetime.Entry && fork.Wait != nil:
		return !lifetime.Expires(fork) // an entry is often dropped only if nobody has come for it
	}
	return h.claim.Kind == lifetime.Entry && fork.Obj.Kind == flow.Received
}

func assumesSuccess(fork *flow.Node) bool {
	return fork.Op == flow.Assume && fork.Obj.Class == sketch.Error && !fork.Holds
}

// testsCarriersFlag reports whether a fork tests a variable that a callback sets as it gives the claim back.
func (h handOff) testsCarriersFlag(fork *flow.Node) bool {
	isCarriers := func(store *flow.Node) bool { return store.Task != fork.Task && slices.Contains(h.carriers, store.Task) }
	return fork.Op == flow.Assume && fork.Obj.Class == sketch.Bool && fork.Obj.DependsOn(func(v *flow.Value) bool {
		return v.Kind == flow.Content && lifetime.Any(v.Args[0].Stores(), isCarriers)
	})
}

// isSharedOut reports whether one count was raised for all the tasks that a loop starts, so that a test must pick the one that owes it.
func (h handOff) isSharedOut(task *flow.Task) bool {
	amount, _ := h.claim.Amount()
	loop := lifetime.OriginIn(h.claim.Task, task.Origin).Loop
	return h.claim.Kind == lifetime.Count && amount == 1 && loop != nil && !loop.Contains(h.claim.Node)
}

// isAssignedBy reports whether v is what an error variable holds that the task itself assigns.
func isAssignedBy(task *flow.Task, v *flow.Value) bool {
	isItsStore := func(store *flow.Node) bool { return store.Task == task }
	return v.Kind == flow.Content && v.Class == sketch.Error && lifetime.Any(v.Args[0].Stores(), isItsStore)
}

// exitOf returns the place at which a task leaves by a detour, or nil if that is some callee's choice.
func exitOf(d detour, cleanup *flow.Node) *flow.Node {
	fork, body := d.fork, d.fork.Task.Frame()
	if fork.Frame != body && !lifetime.Near(fork) {
		if fork.AssumesFailure() && cleanup.Frame == body {
			return lifetime.Outcome(d.path) // where the task itself gives up, after the callee has failed
		}
		return nil
	}
	ret := d.path.Last(func(p *flow.Path) bool { return p.Op == flow.Return && p.Frame == fork.Frame })
	if ret != nil && ret.Local() && fork.Dominates(ret.Node) {
		return ret.Node
	}
	return cmp.Or(d.ret, fork)
}
