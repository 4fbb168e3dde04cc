package stucksend

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// result is a goroutine that sends to a waiter that has left, on a channel with no buffer or too small a one.
var result = judge.Form{
	Name: "result",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, s := range strandedResults(f) {
			if !s.isAtServiceEnd() {
				s.suspectResult()
			}
		}
	},
}

func strandedResults(f *judge.Function) []stranding {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (found []stranding) {
		for _, e := range exchanges(f) {
			if e.own.Op == flow.Recv && lifetime.Any(e.blocked, e.isUnderWay) && !e.hasTakenOnlySend() {
				found = append(found, e.strand(lifetime.Filter(e.withoutRoom(), e.isUnderWay))...)
			}
		}
		return found
	})
}

func (s stranding) suspectResult() {
	ch := s.own.Obj
	c := s.suspectSend(ch).Needs(s.Repeats(s.expiry), s.LeavesRoutinely(s.expiry), s.Overflows(s.stuck, ch, s.blocked))
	if lifetime.Unbuffered(ch) && s.sendsOnce() {
		c.Fix(giveBuffer, addBuffer(s.Source, ch, s.stuck))
	}
}

func (e exchange) sendsOnce() bool {
	type question struct{ own *flow.Node }
	return flow.Remember(e.Graph, question{e.own}, func() bool { return countSends(e.own.Obj, e.blocked, 1).total == 1 })
}

// hasTakenOnlySend reports whether the one value that is sent has been received by the time of the expiry.
func (e exchange) hasTakenOnlySend() bool {
	takes := func(n *flow.Node) bool { return n.Op == flow.Recv && n.Obj == e.own.Obj }
	return lifetime.Above(e.expiry, takes) != nil && e.sendsOnce()
}
