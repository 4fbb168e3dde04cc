package latewait

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// untold is a late wait for work that nothing has told to stop: since the expiry nothing
// was cancelled, closed or sent, and the ended context was handed to nobody.
var untold = judge.Form{
	Name: "untold",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, a := range missedDeadlines(f) {
			if len(a.requests) > 0 || !a.waitsForWork() || a.mayHaveTold() || !a.needsTelling() {
				continue
			}
			a.suspect(reason{clause: "nothing has told the work to stop", remedy: "cancel the work first"}).
				Needs(f.GivesUp(a.expiry, a.harmfulEnding()))
		}
	},
}

// harmfulEnding says how the context must end. At the end of a service's life, the wait lets the work finish.
// And whoever cancels a context by hand has most likely given it to the work too, if that is out of sight.
func (a *aftermath) harmfulEnding() judge.Ending {
	if len(a.workers) == 0 && !a.hasOwnLimit() {
		return judge.ByDeadline
	}
	return judge.MidRun
}

// abandoned returns the arms that lost to the expiry.
func (a *aftermath) abandoned() []*flow.Node {
	return lifetime.Filter(a.expiry.Wait.Arms, lifetime.Awaits)
}

// hasOwnLimit reports whether the expiry is that of a timer or a timeout set in sight.
func (a *aftermath) hasOwnLimit() bool {
	ctx := a.expiry.Context()
	return ctx == nil || ctx.Kind == flow.Derived && ctx.Node.Model.Has(models.Timed)
}

// waitsForWork reports whether both the wait that has expired and the late one are for work to finish.
func (a *aftermath) waitsForWork() bool {
	handsIn := lifetime.Is(flow.Send, flow.Acquire)
	switch {
	case !a.expiry.Wait.Blocks():
		return false // the context was merely checked
	case lifetime.Any(a.wait.Arms, handsIn), lifetime.Any(a.abandoned(), handsIn):
		return false
	case len(a.abandoned()) == 0:
		return a.hasOwnLimit() && a.expiry.Frame.Own
	}
	return a.hasOwnLimit() || a.expiry.Local() || a.wait.Local()
}

// mayHaveTold reports whether something that is no plain request may still have reached the work.
func (a *aftermath) mayHaveTold() bool {
	mayCall := func(n *flow.Node) bool { return a.mayBeRequest(n) && n.Precedes(a.wait) }
	watches := func(n *flow.Node) bool { return n.Task != a.expiry.Task || n.Precedes(a.wait) }
	switch ctx := a.expiry.Context(); {
	case ctx != nil && lifetime.Any(watchers(a.expiry.Task, ctx), watches):
		return true
	case !a.hasOwnLimit() && lifetime.Any(a.wait.Arms, lifetime.Interrupts):
		return true
	}
	return a.followsInterruption() || lifetime.Any(callsAfter(a.expiry), mayCall)
}

// callsAfter returns the calls, and the events in other packages, that only a path through the expiry reaches.
func callsAfter(expiry *flow.Node) []*flow.Node {
	type question struct{ *flow.Node }
	return flow.Remember(expiry.Graph(), question{expiry}, func() []*flow.Node {
		return lifetime.Filter(lifetime.Below(expiry), func(n *flow.Node) bool { return n.Op == flow.Call || !n.Frame.Own && !n.Local() })
	})
}

func (a *aftermath) followsInterruption() bool {
	all := interruptions(a.Graph)
	earlier, _ := slices.BinarySearchFunc(all, a.wait, flow.ByOrder)
	return lifetime.Any(all[:earlier], func(n *flow.Node) bool { return n.Precedes(a.wait) })
}

// mayBeRequest reports whether a call after the expiry, however harmless it looks, is
// a method of a connection, of what the work uses or of what is waited for.
func (a *aftermath) mayBeRequest(n *flow.Node) bool {
	receiver := a.receiverOf(n)
	switch {
	case receiver == nil, receiver.Class.Scalar():
		return false
	case receiver.Class == sketch.Conn:
		return true
	}
	uses := func(m *flow.Node) bool {
		if lifetime.Works(m) && slices.ContainsFunc(m.Args, receiver.MayBe) {
			return true
		}
		return !m.Local() && slices.ContainsFunc(m.Frame.Args, receiver.MayBe)
	}
	isAwaited := lifetime.Any(a.wait.Arms, func(arm *flow.Node) bool { return arm.Obj.DependsOn(receiver.MayBe) })
	return isAwaited || slices.ContainsFunc(a.workers, func(t *flow.Task) bool { return lifetime.Any(t.Nodes, uses) })
}

// receiverOf returns the first argument of the call, not wholly in sight, that n is or is part of; or nil.
func (a *aftermath) receiverOf(n *flow.Node) *flow.Value {
	var args []*flow.Value
	entered := n.Frame.Entered()
	switch isForeign := entered != nil && !n.Local(); {
	case isForeign && !a.wait.Frame.Inside(entered) && !a.expiry.Frame.Inside(entered):
		args = entered.Args
	case lifetime.Unseen(n), n.Op == flow.Call && len(n.Args) > 0 && n.Args[0].Class == sketch.Conn:
		args = n.Args
	}
	if len(args) == 0 {
		return nil
	}
	return args[0]
}

// needsTelling reports whether the wait is for work that will not stop by itself.
func (a *aftermath) needsTelling() bool {
	switch {
	case len(a.workers) > 0 && !a.rejoinsGroup():
		return a.awaitsSameWork() && !slices.ContainsFunc(a.workers, a.mayStopUntold)
	case lifetime.Any(a.wait.Arms, a.isAnsweredByMethod):
		return false
	case a.hasOwnLimit():
		return true
	}
	// Work that is out of sight may have been given any context but the caller's.
	ctx := a.expiry.Context()
	return ctx.Kind == flow.Param && ctx.Frame.Caller == nil && lifetime.Near(a.expiry)
}

// awaitsSameWork reports whether the wait is for a task that an abandoned arm was waiting for.
func (a *aftermath) awaitsSameWork() bool {
	late := lifetime.Awaited(a.wait.Arms...)
	return slices.ContainsFunc(lifetime.Awaited(a.abandoned()...), func(t *flow.Task) bool { return slices.Contains(late, t) })
}

// mayStopUntold reports whether a worker was started elsewhere, or uses a context that may end by itself.
func (a *aftermath) mayStopUntold(worker *flow.Task) bool {
	mayEndInTime := func(ctx *flow.Value) bool {
		cancelsTooLate := func(n *flow.Node) bool { return n.Deferred != nil && lifetime.Cancels(n, ctx) }
		return lifetime.Limit(ctx) != nil || endsUnaided(ctx) && !lifetime.Any(a.wait.Following(), cancelsTooLate)
	}
	isLimited := func(n *flow.Node) bool { return slices.ContainsFunc(lifetime.Uses(n), mayEndInTime) }
	return worker.Entry.Graph() != a.Graph || lifetime.Any(lifetime.Nodes(worker), isLimited)
}

// rejoinsGroup reports whether the wait is for a kept group that an abandoned arm was for, whose members heed no signal at all.
func (a *aftermath) rejoinsGroup() bool {
	join := a.wait.Arms[0]
	if join.Op != flow.Join || join.Obj.Local() {
		return false
	}
	joinsSame := func(t *flow.Task) bool {
		return lifetime.Any(t.Nodes, func(n *flow.Node) bool { return n.Op == flow.Join && n.Obj == join.Obj })
	}
	mayHeed := func(t *flow.Task) bool {
		return lifetime.Any(lifetime.Nodes(t), func(n *flow.Node) bool { return n.Wait != nil || len(lifetime.Uses(n)) > 0 })
	}
	return slices.ContainsFunc(lifetime.Awaited(a.abandoned()...), joinsSame) && !slices.ContainsFunc(a.workers, mayHeed)
}

// isAnsweredByMethod reports whether another function answers an arm, when its caller sees fit.
func (a *aftermath) isAnsweredByMethod(arm *flow.Node) bool {
	return slices.ContainsFunc(answerersOf(arm).tasks, func(t *flow.Task) bool { return t.Mode == flow.Main && t.Entry.Graph() != a.Graph })
}
