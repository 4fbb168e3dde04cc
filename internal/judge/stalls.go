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
	takesContext := func(n *flow.Node) bool { return n.Op == flow.Call && len(lifetime.Given(n)) > 0 }
	switch {
	case work.Model.Has(models.Remote):
		return yes("The work calls another process.")
	case work.Flags&sketch.Invoke != 0 && !takesContext(work) && lifetime.Any(work.Task.Nodes, takesContext):
		return no("The work gives a context to other calls, so a method that takes none is most likely brief.")
	}
	return unknown("How long the work takes cannot be seen.")
}
