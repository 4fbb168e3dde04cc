package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// onlyRelays reports whether a cancel just passes on other signals, in a watcher that itself lasts until the context ends.
// If the context stays in the function, nothing ends the two when no signal comes.
func (d derivation) onlyRelays(cancel *flow.Node) bool {
	if d.followsDeadSignal(cancel) {
		return true
	}
	wait := lifetime.Above(cancel, (*flow.Node).Blocks)
	if wait == nil || cancel.Deferred != nil || lifetime.FromCaller(d.Obj) == nil && !d.servesOneCall(wait) {
		return false
	}
	signals := lifetime.Filter(wait.Arms, func(arm *flow.Node) bool { return arm.Context() != d.Obj })
	isSure := func(signal *flow.Node) bool {
		return signal.Op != flow.Recv || signal.Timed() || anyOf(d.Task.Nodes, func(n *flow.Node) bool { return lifetime.Signals(n, signal) }) ||
			!signal.Dominates(cancel) && signal.Obj.Kind != flow.Content
	}
	leaves := func(n *flow.Node) bool { return lifetime.Releases(n) && n.Op != flow.Call && n.Carries(d.Obj) }
	isWatcher := len(signals) > 0 && (len(signals) < len(wait.Arms) || d.servesOneCall(wait))
	return isWatcher && !anyOf(signals, isSure) && !anyOf(d.Nodes, leaves)
}

// servesOneCall reports whether a watcher waits only for the caller's channel, in a function that works out a result and returns.
func (d derivation) servesOneCall(wait *flow.Node) bool {
	results := d.Task.Frame().Func.Results
	runsOn := func(n *flow.Node) bool {
		return n.Frame.Own && (n.Blocks() || n.Op == flow.Spawn && n.Started != wait.Task)
	}
	mayLiveOn := func(result sketch.Class) bool {
		return result == sketch.Chan || result == sketch.Interface || result == sketch.Conn || result.Callable()
	}
	isCallers := len(wait.Arms) == 1 && wait.Arms[0].Op == flow.Recv && wait.Arms[0].Obj.Kind == flow.Param
	return isCallers && len(results) > 1 && !slices.ContainsFunc(results, mayLiveOn) && !anyOf(d.Task.Nodes, runsOn)
}

// followsDeadSignal reports whether a watcher cancels after a wait for the function's own channel, which nothing
// ever signals, or else for the end of its owner.
func (d derivation) followsDeadSignal(cancel *flow.Node) bool {
	wait := lifetime.Above(cancel, (*flow.Node).Blocks)
	isDead := func(arm *flow.Node) bool {
		events, all := lifetime.Peers(d.checker.Graph, arm.Obj)
		return arm.Obj.Kind == flow.Channel && all && len(events) == 1
	}
	mayCome := func(arm *flow.Node) bool { return arm.Op != flow.Recv || arm.Obj.Kind != flow.Content && !isDead(arm) }
	return wait != nil && !anyOf(wait.Arms, mayCome) && anyOf(wait.Arms, isDead)
}
