package judge

import (
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// CanTurn is GivesUp for a branch of any kind, in any function of the package: can the code go this way?
func (f *Function) CanTurn(turn *flow.Node) Answer {
	switch {
	case turn.Graph() != f.Graph:
		return unknown("Whether the other task goes this way cannot be seen from here.")
	case turn.Context() != nil, turn.Op == flow.Recv && turn.Timed():
		return f.GivesUp(turn, AtAll)
	case isStopSignal(turn) && followsLockedTest(turn):
		return no("A flag was tested under a lock that is still held, which is how a stop is kept out.")
	case lifetime.NeverRefuses(turn):
		return no("The pool waits for room and is never closed, so it refuses nothing.")
	case findsNewObjectStopped(turn):
		return no("The callee goes by a flag of an object that was only just made, and that nothing has had the chance to stop.")
	}
	return yes("The code has a branch for this very case.")
}

// findsNewObjectStopped reports whether a callee finds a flag set, in an object that the function has made and kept to itself.
func findsNewObjectStopped(turn *flow.Node) bool {
	isFlag := turn.Op == flow.Assume && turn.Obj.Kind == flow.Content && turn.Obj.Class == sketch.Bool
	if !isFlag || !turn.Holds || turn.Frame.Own {
		return false
	}
	flag := turn.Obj.Args[0]
	owner := flag.Root()
	sets := func(n *flow.Node) bool { return n.Obj.Name == flag.Name && n.Val.Kind != flow.Zero }
	letsOut := func(n *flow.Node) bool {
		origin := lifetime.OriginIn(turn.Task, n)
		return n.Frame.Own && lifetime.Releases(n) && (origin == nil || origin.ID < turn.ID)
	}
	return isNew(owner) && !lifetime.Any(turn.Graph().All(flow.Store), sets) && !lifetime.Any(turn.Graph().Carrying(owner), letsOut)
}

// isNew reports whether v was made in sight, or by a constructor that was given nothing by which to stop it.
func isNew(v *flow.Value) bool {
	if v.Kind != flow.Result {
		return v.Kind == flow.Object
	}
	canStop := func(arg *flow.Value) bool { return arg.Class == sketch.Context || arg.Class == sketch.Chan }
	return strings.HasPrefix(strings.ToLower(models.Member(v.Node.Name)), "new") && !slices.ContainsFunc(v.Node.Args, canStop)
}

// followsLockedTest reports whether n runs under a lock, after a test of a flag under the same lock.
func followsLockedTest(n *flow.Node) bool {
	lock := lifetime.Above(n, lifetime.Is(flow.Lock, flow.Unlock))
	if lock == nil || lock.Op != flow.Lock {
		return false
	}
	test := lifetime.Above(n, func(d *flow.Node) bool {
		return d == lock || lifetime.ReadsState(d) && d.Obj.Class == sketch.Bool && d.Obj.Kind == flow.Content
	})
	return test != lock
}

// StopsMidCall answers: can a worker take this arm, and stop, while a call of the function is under way?
func (f *Function) StopsMidCall(stop *flow.Node) Answer {
	switch ctx := stop.Context(); {
	case ctx != nil && !lifetime.SeenToEnd(stop.Graph(), ctx):
		return no("Nothing in the package ends the worker's context, so it most likely lasts as long as the process.")
	case ctx == nil && f.stopsAfterCallers(stop):
		return no("The package stops the worker only after it has waited for every task that makes this call.")
	}
	return unknown("Whether a call can overlap the worker's stop depends on the callers.")
}

// stopsAfterCallers reports whether the package closes a stop channel only after a wait for the function's callers.
func (f *Function) stopsAfterCallers(stop *flow.Node) bool {
	homes := stop.Obj.Homes()
	if len(homes) != 1 {
		return false
	}
	closes := lifetime.EventsAndCallers(f.Graph, homes[0], func(n *flow.Node) bool { return n.Op == flow.Close && n.Obj.LivesAt(homes[0]) })
	// A close is judged where the callers of its function see it, if there are any.
	closes = slices.DeleteFunc(closes, func(n *flow.Node) bool {
		calls, _ := lifetime.Calls(n.Graph())
		return n.Frame.Own && len(calls) > 0
	})
	return len(closes) > 0 && !lifetime.Any(closes, func(n *flow.Node) bool {
		return lifetime.Above(n, func(join *flow.Node) bool {
			return join.Op == flow.Join && countsCallers(join.Obj, f.Graph, maxCallers)
		}) == nil
	})
}

// countsCallers reports whether the package calls a function only from tasks that a wait group counts.
func countsCallers(group *flow.Value, g *flow.Graph, depth int) bool {
	calls, _ := lifetime.Calls(g)
	isUncounted := func(call lifetime.Call) bool {
		if lifetime.Any(call.Task.Nodes, func(n *flow.Node) bool { return n.Op == flow.Subtract && n.Obj.Matches(group) }) {
			return false
		}
		return depth == 0 || call.Task.Mode != flow.Main || !countsCallers(group, call.Graph(), depth-1)
	}
	return len(calls) > 0 && !slices.ContainsFunc(calls, isUncounted)
}
