package uncancelled

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// onlyRelays reports whether a cancel just passes on other signals, in a watcher that itself lasts until the context ends.
// If the context stays in the function, nothing ends the two when no signal comes.
func (d *derivation) onlyRelays(cancel *flow.Node) bool {
	wait := lifetime.Above(cancel, (*flow.Node).Blocks)
	switch {
	case wait == nil:
		return false
	case d.awaitsDeadSignal(wait):
		return true
	case cancel.Deferred != nil:
		return false
	}
	signals := lifetime.Filter(wait.Arms, func(arm *flow.Node) bool { return arm.Context() != d.Obj })
	watchesCallers := len(signals) < len(wait.Arms) && lifetime.FromCaller(d.Obj) != nil
	if len(signals) == 0 || !watchesCallers && !d.servesOneCall(wait) {
		return false
	}
	isSure := func(signal *flow.Node) bool {
		if signal.Op != flow.Recv || signal.Timed() {
			return true
		}
		isSent := lifetime.Any(d.Task.Nodes, func(n *flow.Node) bool { return lifetime.Signals(n, signal) })
		return isSent || !signal.Dominates(cancel) && signal.Obj.Kind != flow.Content
	}
	leaves := func(n *flow.Node) bool { return lifetime.Releases(n) && n.Op != flow.Call }
	return !lifetime.Any(signals, isSure) && !lifetime.Any(d.f.Carrying(d.Obj), leaves)
}

// servesOneCall reports whether a watcher waits only for the caller's channel, in a function that works out a result and returns.
func (d *derivation) servesOneCall(wait *flow.Node) bool {
	if len(wait.Arms) != 1 || wait.Arms[0].Op != flow.Recv || wait.Arms[0].Obj.Kind != flow.Param {
		return false
	}
	results := d.Task.Frame().Func.Results
	runsOn := func(n *flow.Node) bool {
		return n.Frame.Own && (n.Blocks() || n.Op == flow.Spawn && n.Started != wait.Task)
	}
	mayLiveOn := func(result sketch.Class) bool {
		return result.Callable() || slices.Contains([]sketch.Class{sketch.Chan, sketch.Interface, sketch.Conn}, result)
	}
	return len(results) > 1 && !slices.ContainsFunc(results, mayLiveOn) && !lifetime.Any(d.Task.Nodes, runsOn)
}

// awaitsDeadSignal reports whether a watcher waits for the function's own channel, which nothing
// ever signals, or else for the end of its owner.
func (d *derivation) awaitsDeadSignal(wait *flow.Node) bool {
	isDead := func(arm *flow.Node) bool {
		events, all := lifetime.Peers(d.f.Graph, arm.Obj)
		return arm.Obj.Kind == flow.Channel && all && len(events) == 1
	}
	mayCome := func(arm *flow.Node) bool { return arm.Op != flow.Recv || arm.Obj.Kind != flow.Content && !isDead(arm) }
	return !lifetime.Any(wait.Arms, mayCome) && lifetime.Any(wait.Arms, isDead)
}
