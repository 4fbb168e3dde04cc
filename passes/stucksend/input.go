package stucksend

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// input is a goroutine that receives from a waiter that has left without sending or closing.
var input = judge.Form{
	Name: "input",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, e := range exchanges(f) {
			if e.own.Op != flow.Send || e.hasSentBefore() {
				continue
			}
			for _, s := range e.strand(lifetime.Filter(e.blocked, e.awaitsInput)) {
				name := f.Subject(s.stuck, "the channel")
				s.weigh(f.Suspect(s.stuck.Pos(), "the receive from %s blocks for ever once %s, because its sender has left", name, f.Expiry(e.expiry))).
					Step(e.expiry, "the caller stops waiting here").Step(lifetime.Outcome(s.exit), "and leaves without sending").
					Step(s.stuck, "so this goroutine never ends").
					Advise("close %s when the caller leaves, or also wait for the context", name).
					CausedAt(e.expiry.Pos()).Needs(f.Repeats(e.expiry))
			}
		}
	},
}

// hasSentBefore reports whether the waiter may have given the goroutine all that it wants already.
func (e exchange) hasSentBefore() bool {
	events, _ := lifetime.Peers(e.Graph, e.own.Obj)
	return lifetime.Any(events, func(n *flow.Node) bool { return n.Task == e.own.Task && n.Precedes(e.expiry) })
}

// awaitsInput reports whether a goroutine that is sure to be running can come to a receive although the waiter has left.
func (e exchange) awaitsInput(recv *flow.Node) bool {
	if !e.isUnderWay(recv) || !recv.Task.Origin.Dominates(e.expiry) {
		return false
	}
	handsOver := func(n *flow.Node) bool { return n.Op == flow.Send && lifetime.Unbuffered(n.Obj) }
	return recv.Flags&sketch.Ranged != 0 || lifetime.Above(recv, handsOver) == nil
}
