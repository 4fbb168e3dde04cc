package stucksend

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// firstAnswer is a loop that collects from several goroutines, and at one answer cancels the rest and leaves without theirs.
var firstAnswer = judge.Form{
	Name: "firstanswer",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, own := range lifetime.Filter(f.All(flow.Recv), collects) {
			e := exchange{Function: f, expiry: own, own: own}
			if !e.isOfThisCall() || !e.findBlocked() {
				continue
			}
			senders := lifetime.Filter(e.withoutRoom(), e.isUnderWay)
			if !e.leavesRivals(senders) {
				continue
			}
			for _, turn := range own.Loop.Exits() {
				if e.expiry = turn; turnsOnAnswer(turn, own) {
					for _, s := range e.strand(senders) {
						s.suspectCancelledSender()
					}
				}
			}
		}
	},
}

func collects(arm *flow.Node) bool {
	if !arm.Frame.Own || arm.Loop == nil {
		return false
	}
	return arm.Obj.Kind == flow.Channel && arm.Val != nil && !arm.Loop.Renews(arm.Obj)
}

// turnsOnAnswer reports whether a way out of a loop is taken for the value that it has just received.
func turnsOnAnswer(turn, recv *flow.Node) bool {
	isTest := turn.Op == flow.Assume && turn.Obj.Kind != flow.Found && recv.Dominates(turn)
	return isTest && turn.Obj.DependsOn(func(v *flow.Value) bool { return v == recv.Val })
}

// leavesRivals reports whether the sends are those of several goroutines at once, and too many for the buffer after one is taken.
func (e exchange) leavesRivals(sends []*flow.Node) bool {
	ch := e.own.Obj
	isOneOfMany := func(send *flow.Node) bool {
		loop := send.Task.Origin.Loop
		return send.Task != sends[0].Task || loop != nil && !loop.Renews(ch) && !loop.Contains(e.own)
	}
	size, _ := lifetime.Capacity(ch)
	return lifetime.Any(sends, isOneOfMany) && countSends(ch, sends, size+1).total > size+1
}

func (s stranding) suspectCancelledSender() {
	cancelsSender := func(n *flow.Node) bool {
		return slices.ContainsFunc(lifetime.Cancelled(n), func(ctx *flow.Value) bool {
			return lifetime.Any(s.stuck.Task.Nodes, func(work *flow.Node) bool { return lifetime.MayWatch(work, ctx) })
		})
	}
	cancel := lifetime.First(s.exit.Nodes(), cancelsSender)
	if cancel == nil || !s.stuck.Local() {
		return
	}
	ch, name := s.own.Obj, s.Subject(s.stuck, "the channel")
	s.Suspect(s.stuck.Pos(), "the send on %s blocks for ever once its receiver has cancelled the work and left with an earlier answer", name).
		StepAt(ch.Pos, "the channel has no room for a late result").Step(s.own, "one answer can end this loop").
		Step(cancel, "the other goroutines are cancelled").Step(s.stuck, "but nothing takes their answers").
		Advise("give %s room for every result, or send in a select that has a way out", name).CausedAt(ch.Pos).About(ch.Pos).
		Missing(s.exit, s.serves(s.stuck)).Needs(s.GoesOn(s.exit), s.Repeats(s.own))
}
