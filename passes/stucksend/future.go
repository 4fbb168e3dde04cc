package stucksend

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// future is a goroutine, started here or by a constructor, that sends one result on a field which only this wait takes from.
var future = judge.Form{
	Name: "future",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, s := range strandedFutures(f) {
			if !s.isAtServiceEnd() {
				s.suspectFuture()
			}
		}
	},
}

func strandedFutures(f *judge.Function) (found []stranding) {
	for _, expiry := range lifetime.Departures(f.Graph) {
		if expiry.Task.Mode != flow.Main || !expiry.Wait.Blocks() || expiry.Loop != nil {
			continue
		}
		for _, own := range lifetime.Filter(expiry.Wait.Arms, takesFromField) {
			events, all := lifetime.Peers(f.Graph, own.Obj)
			takesToo := func(n *flow.Node) bool { return n.Op == flow.Recv && n.Frame.Func != own.Frame.Func }
			if all && !lifetime.Any(events, takesToo) {
				e := exchange{Function: f, expiry: expiry, own: own}
				found = append(found, e.strand(lifetime.Filter(events, e.resolvesFuture))...)
			}
		}
	}
	return found
}

func takesFromField(arm *flow.Node) bool {
	return arm.Op == flow.Recv && arm.Obj.Kind == flow.Content && arm.Frame.Own
}

// resolvesFuture reports whether n is the send of a goroutine that is started for one result, on a channel with no room for it.
func (e exchange) resolvesFuture(n *flow.Node) bool {
	switch {
	case n.Op != flow.Send, !lifetime.Alone(n), n.Task.Mode != flow.Goroutine:
		return false
	case n.Loop != nil, lifetime.Shared(n.Task.Origin):
		return false // it serves later calls too
	case n.Graph() == e.Graph:
		return n.Task.Origin.Dominates(e.expiry) && !lifetime.MayHaveRoom(e.Graph, n.Obj)
	}
	constructor := n.Graph().Tasks[0].Frame()
	return lifetime.Unbuffered(n.Obj) && n.Obj.Frame.Own && constructor.Gives(n.Obj)
}

func (s stranding) suspectFuture() {
	ch := lifetime.Made(s.Graph, s.stuck.Obj)[0]
	c := s.suspectSend(ch).Needs(s.Repeats(s.expiry))
	if s.stuck.Graph() != s.Graph { // else a later call could take the result that was left
		c.Fix(giveBuffer, addBuffer(s.Source, ch, s.stuck))
	}
}
