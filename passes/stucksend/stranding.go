package stucksend

import (
	"cmp"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// A stranding is one send or receive that stays blocked once the waiter has left by exit.
type stranding struct {
	exchange
	stuck *flow.Node
	exit  *flow.Path
}

// strand returns those of the other halves that the waiter can leave unserved.
func (e exchange) strand(halves []*flow.Node) (found []stranding) {
	exits := map[*flow.Task]*flow.Path{}
	for _, stuck := range halves {
		exit, known := exits[stuck.Task]
		if !known {
			exit = e.exitWithout(stuck)
			exits[stuck.Task] = exit
		}
		if exit != nil {
			found = append(found, stranding{e, stuck, exit})
		}
	}
	return found
}

// serves returns a function that picks the events of the waiter's graph that let stuck go ahead.
func (e exchange) serves(stuck *flow.Node) func(*flow.Node) bool {
	return func(n *flow.Node) bool { return lifetime.Answers(n, stuck) && n.Obj.MayBe(e.own.Obj) }
}

// exitWithout returns a path on which the waiter leaves and stuck is not served, or nil.
func (e exchange) exitWithout(stuck *flow.Node) *flow.Path {
	serves := e.serves(stuck)
	exit := flow.From(e.expiry).Search(lifetime.IsExit, func(p *flow.Path) bool { return e.mayServe(p.Node, stuck) })
	drainsAtLast := func(n *flow.Node) bool {
		isForCallback := stuck.Task.Mode == flow.Escaped && n.Op == flow.Recv && lifetime.Alone(n)
		return (n.Deferred != nil || isForCallback) && serves(n)
	}
	if exit == nil || lifetime.Any(e.expiry.Following(), drainsAtLast) {
		return nil
	}
	return exit
}

// mayServe reports whether a waiter that passes n after the expiry does not strand stuck.
func (e exchange) mayServe(n, stuck *flow.Node) bool {
	serves, isInSight := e.serves(stuck), stuck.Graph() == e.Graph
	switch {
	case n.Op == flow.Again:
		holdsBoth := n.Loop.Contains(e.own) && n.Loop.Contains(e.expiry)
		return holdsBoth && !n.Loop.Renews(e.own.Obj) && !n.Loop.Counted
	case n.Op == flow.Head:
		return !n.Loop.Contains(e.expiry) && lifetime.Any(n.Loop.Nodes(), serves)
	case n.Op == flow.Close && !isInSight:
		return n.Obj.MayBe(e.own.Obj) // the sender does not block, whatever else it does
	case n.Blocks():
		return lifetime.Any(n.Arms, serves)
	case n.Started != nil:
		return lifetime.Any(lifetime.Nodes(n.Started), serves)
	case isInSight && lifetime.Joins(n, stuck.Task):
		return true // both hang, which is for latewait
	}
	return n.Op != flow.Recv && serves(n)
}

// weigh states what every stranding needs in order to do harm. What is stranded only at shutdown does not last.
func (s stranding) weigh(c *judge.Candidate) *judge.Candidate {
	needed := judge.MidRun
	if ctx := s.expiry.Context(); ctx != nil && lifetime.Lifelong(ctx) && !isOnlyWayOut(s.expiry) {
		needed = judge.AtAll // the object that keeps the context may be one of many
	}
	return c.Missing(s.exit, s.serves(s.stuck)).Needs(s.GivesUp(s.expiry, needed), s.GoesOn(s.exit))
}

// suspectSend reports a send on the channel ch.
func (s stranding) suspectSend(ch *flow.Value) *judge.Candidate {
	name := s.Subject(s.stuck, "the channel")
	send := "the send on " + name
	advice := "give " + name + " room for every result, or send in a select that has a way out"
	if !s.stuck.Local() {
		send = "a send inside " + s.Callee(s.stuck.Pos())
		advice = "give the channel that " + s.Callee(s.stuck.Pos()) + " sends on room for every result, or have it send in a select that has a way out"
	}
	return s.weigh(s.Suspect(s.stuck.Pos(), "%s blocks for ever once %s, because its receiver has left", send, s.Expiry(s.expiry))).
		StepAt(ch.Pos, "the channel has no room for a late result").Step(s.expiry, "the caller stops waiting here").
		Step(s.stuck, "so nothing takes this").
		Advise("%s", advice).CausedAt(cmp.Or(ch.Pos, s.expiry.Pos())).About(ch.Pos)
}
