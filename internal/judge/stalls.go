package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// These are the questions on which it turns whether a wait for work stalls.

// StillHolds answers: is a lock held at a wait, to which some path leads with no unlock?
func (f *Function) StillHolds(lock, wait *flow.Node) Answer {
	unlocks := func(n *flow.Node) bool { return n.Op == flow.Unlock && n.Obj.Matches(lock.Obj) && lock.Precedes(n) }
	if !wait.Frame.Inside(lock.Frame) && lifetime.Any(lock.Frame.During(lock.Task), unlocks) {
		return no("The callee that takes the lock also releases it, and the path on which it does not may be impossible.")
	}
	return yes("Nothing releases the lock on the way.")
}

// GetsPast answers: does control get from an expiry to a later wait?
func (f *Function) GetsPast(expiry *flow.Node) Answer {
	call := expiry.Frame.Entered()
	if call == nil || expiry.Local() || expiry.Wait.Blocks() {
		return yes("The wait follows the expiry.")
	}
	if len(call.Results) > 0 && call.Flags&sketch.Unused == 0 && lifetime.Near(expiry) {
		return yes("The function asks whether the context has ended, and then waits.")
	}
	return no("The context is only checked inside another package, and what that does about its end was not followed.")
}

// Drags is TakesLong for a call that no context can end, in work that a shutdown waits for.
func (f *Function) Drags(work *flow.Node) Answer {
	isQueued := func(v *flow.Value) bool { return v.Kind == flow.Received }
	switch {
	case work.Model.Has(models.Remote):
		return yes("The work calls another process.")
	case len(lifetime.Given(work)) > 0:
		return unknown("The work takes a context, so it may be slow, and is given one that cannot end.")
	case lifetime.InBacklog(work), work.Obj != nil && work.Obj.DependsOn(isQueued):
		return unknown("The work is as long as its queue makes it.")
	case work.Obj != nil && work.Frame.Own && work.Graph() == f.Graph:
		return unknown("The shutdown itself starts the work, whose length cannot be seen.")
	}
	return no("Nothing shows that the work is slow.")
}

// Slowest returns the first of the calls with the best evidence that it drags, or nil if there are none.
func (f *Function) Slowest(calls []*flow.Node) (slowest *flow.Node) {
	for _, call := range calls {
		if slowest == nil || f.Drags(call).truth > f.Drags(slowest).truth {
			slowest = call
		}
	}
	return slowest
}
