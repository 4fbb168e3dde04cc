package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Omitting is Along for a witness that lacks a cleanup which is due on every path from its start. Unlike [Candidate.Missing],
// it takes the function's own tests at their word, and doubts only those that the engine cannot tie to the cleanup.
func (c *Candidate) Omitting(p *flow.Path, cleanup func(*flow.Node) bool) *Candidate {
	nodes := p.Nodes()
	doubt := func(n *flow.Node, reason string) {
		if n != nil {
			c.doubts = append(c.doubts, flow.Doubt{At: n, Kind: flow.Unrelated, Reason: reason})
		}
	}
	doubt(lifetime.First(nodes, func(n *flow.Node) bool { return testsStateFor(n, cleanup) }),
		"it rests on state that a callee or a deferred function tests")
	doubt(lifetime.First(nodes, func(n *flow.Node) bool {
		return n.Op == flow.Head && !n.Loop.Contains(nodes[0]) && doesForEach(n.Loop, cleanup)
	}),
		"it needs a list to be empty")
	doubt(lifetime.First(nodes, lifetime.NeverRefuses), "it needs a refusal by a pool that waits for room and is never closed")
	if lifetime.Any(nodes, lifetime.Is(flow.Head)) && lifetime.Bypasses(p, func(n *flow.Node) bool { return n.Op == flow.Cancel && cleanup(n) }) {
		doubt(p.Node, "it rests on a flag that a loop keeps")
	}
	return c.Along(p)
}

// Unweighed stands for the witness of a candidate that is one of too many for each path to be read.
func (c *Candidate) Unweighed() *Candidate {
	c.doubts = append(c.doubts, flow.Doubt{Kind: flow.Crowded, Reason: "there are too many such paths here to weigh each"})
	return c
}

// testsStateFor reports whether n is a test by which a callee or a deferred function decides against an event.
func testsStateFor(n *flow.Node, event func(*flow.Node) bool) bool {
	if n.Op != flow.Assume || n.Frame.Own && n.Deferred == nil {
		return false
	}
	lacksPart := !n.Frame.Own && !n.Holds && n.Obj.Class == sketch.Pointer
	isReply := func(v *flow.Value) bool { return v.Kind == flow.Result && v.Node.Model.Has(models.Remote) }
	switch {
	case !lifetime.ReadsState(n) && !lacksPart:
		return false
	case n.Obj.Kind == flow.Found, n.Obj.DependsOn(isReply):
		return false // a key can be taken, and a peer can say anything
	}
	other := lifetime.Sibling(n)
	return other != nil && lifetime.AnyBelow(other, event)
}

// doesForEach reports whether a loop over a list has an event in every pass.
func doesForEach(loop *flow.Loop, event func(*flow.Node) bool) bool {
	if !loop.Counted || len(loop.Agains) == 0 {
		return false
	}
	return lifetime.Any(loop.Nodes(), func(n *flow.Node) bool { return event(n) && n.Dominates(loop.Agains[0]) })
}
