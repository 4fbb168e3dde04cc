package uncancelled

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

// deferral returns the point at which a path defers the cancel function, or something that holds it; or nil.
// What a callee defers does not count: it has run by the time that the callee returns.
func (d *derivation) deferral(p *flow.Path) *flow.Path {
	return p.Last(func(q *flow.Path) bool { return q.Op == flow.Defer && d.Frame.Inside(q.Frame) && q.Carries(d.cancel) })
}

// isCoveredAfterLoop reports whether a parent's cancel follows the loop on every path.
func (d *derivation) isCoveredAfterLoop(repeat *flow.Path) bool {
	cancelsParent := func(n *flow.Node) bool { return lifetime.Cancels(n, d.parent()) }
	return d.parent().Kind == flow.Derived && repeat.Search(lifetime.IsExit, lifetime.At(cancelsParent)) == nil
}

// isCancelledByNextPass reports whether a loop makes each context first, and then cancels the one that it has kept from before.
func (d *derivation) isCancelledByNextPass() bool {
	return lifetime.Any(d.Loop.Nodes(), func(n *flow.Node) bool {
		callsOlder := lifetime.Cancels(n, d.Obj) && n.Obj != d.cancel
		return callsOlder && n.Deferred == nil && d.Dominates(n)
	})
}

// isEndless reports whether a path repeats a loop that has no bound on its passes.
func (d *derivation) isEndless(repeat *flow.Path) bool {
	unbounded := func(n *flow.Node) bool {
		return n.Op == flow.Again && n.Loop.Contains(d.Node) && !lifetime.HasEnd(n.Loop)
	}
	return lifetime.Above(d.Node, d.comesOnce) == nil && repeat.Passes(unbounded)
}

// comesOnce reports whether n is a branch that the loop takes in only one of its passes.
func (d *derivation) comesOnce(n *flow.Node) bool {
	switch {
	case n.Loop == nil, n.Loop != d.Loop:
		return false
	case n.Op == flow.Assume && n.Holds && n.Obj.Kind == flow.Compare:
		state := n.Obj.Args[0] // that its own case moves on from
		return state.Kind == flow.Content && lifetime.Any(state.Args[0].Stores(), n.Dominates)
	case n.Timer() == nil, n.Periodic():
		return false
	}
	return !d.Loop.Renews(n.Timer()) && !lifetime.AnyBelow(n, lifetime.Is(flow.StartTimer))
}
