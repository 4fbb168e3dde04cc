package stucksend

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// An exchange is a waiter that can leave at an expiry, and its half of a use of a channel.
type exchange struct {
	*judge.Function
	expiry, own *flow.Node
	blocked     []*flow.Node // the other halves that have no other way out
	isComplete  bool         // no code out of sight uses the channel
}

// exchanges returns those on the channels that the function makes, where nobody else can take the waiter's place.
func exchanges(f *judge.Function) []exchange {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (all []exchange) {
		halves := lifetime.Filter(f.Nodes, func(n *flow.Node) bool { return (n.Op == flow.Recv || n.Op == flow.Send) && n.Obj.Kind == flow.Channel })
		for _, expiry := range lifetime.Filter(lifetime.Departures(f.Graph), canLeave) {
			seen := map[*flow.Value]bool{}
			for _, own := range halves {
				if seen[own.Obj] || !isLeftUndone(own, expiry) {
					continue
				}
				seen[own.Obj] = true
				if e := (exchange{Function: f, expiry: expiry, own: own}); e.isOfThisCall() && e.findBlocked() {
					all = append(all, e)
				}
			}
		}
		return all
	})
}

// canLeave reports whether an expiry in the function's own task ends a wait, or a loop of them.
func canLeave(expiry *flow.Node) bool {
	if !expiry.Task.Frame().Own {
		return false
	}
	return expiry.Wait.Blocks() || expiry.Loop != nil && lifetime.AnyBelow(expiry, (*flow.Node).Ends)
}

// isLeftUndone reports whether own is a send or receive that the waiter would have come to, but for the expiry.
func isLeftUndone(own, expiry *flow.Node) bool {
	switch {
	case own.Task != expiry.Task, !own.Obj.Before(expiry):
		return false
	case own.Wait == expiry.Wait:
		return true
	case own.Loop == nil && own.ID < expiry.Wait.ID:
		return false
	}
	isToCome := expiry.Wait.Precedes(own) || own.Loop != nil && own.Loop.Contains(expiry)
	return isToCome && lifetime.Near(expiry)
}

// isOfThisCall reports whether the channel is there for this one wait, and it takes this function to strand its other user.
func (e *exchange) isOfThisCall() bool {
	ch, loop := e.own.Obj, e.expiry.Loop
	isMadeInPass := loop != nil && loop.Renews(ch) && e.own.Wait != e.expiry.Wait
	isInOneCallee := !ch.Frame.Own && ch.Frame.Entered() == e.expiry.Frame.Entered()
	makesOnce := func(once *flow.Node) bool { return !ch.Before(once) && ch.Before(e.Nodes[once.Until]) }
	switch {
	case isMadeInPass && !e.expiry.Precedes(e.own):
		return false // the exchange is over by the time of the expiry
	case ch.Before(e.expiry.Task.Entry) && (e.expiry.Task.Mode != flow.Goroutine || e.own.Op == flow.Send):
		return false // a callback may be called again, and a channel's maker may close it
	case len(ch.Homes()) > 0 && lifetime.Any(e.All(flow.Share), makesOnce):
		return false // it is kept for later calls too
	}
	return !isInOneCallee || slices.ContainsFunc(e.Tasks[1:], (*flow.Task).RunsOwnCode)
}

// findBlocked reports whether there are other halves that only the waiter can serve.
func (e *exchange) findBlocked() bool {
	events, all := lifetime.Peers(e.Graph, e.own.Obj)
	e.blocked, e.isComplete = lifetime.Filter(events, e.canBlock), all
	return len(e.blocked) > 0 && !lifetime.Any(events, e.standsIn)
}

// canBlock reports whether n is another task's half of the exchange, with no other way out.
func (e *exchange) canBlock(n *flow.Node) bool {
	switch {
	case n.Wait == nil, !lifetime.Answers(n, e.own), !lifetime.Alone(n):
		return false
	case n.Graph() != e.Graph:
		return n.Op == flow.Send && n.Local() && n.Frame.Own
	case e.own.Task.Under(n.Task):
		return false
	case n.Task.Mode == flow.Escaped:
		return n.Op == flow.Send && lifetime.Unbuffered(e.own.Obj)
	}
	return n.Task.Mode == flow.Goroutine
}

// standsIn reports whether n is another task's event that can serve in the waiter's place.
func (e *exchange) standsIn(n *flow.Node) bool {
	switch {
	case n.Task == e.own.Task, !lifetime.Answers(n, e.blocked[0]):
		return false
	case n.Graph() != e.Graph:
		isWaiter := lifetime.Runs(e.own.Task, n.Graph().Func) || n.Local() && n.Pos() == e.own.Pos()
		return !isWaiter
	}
	// A task that is started after the wait serves only on the paths that start it.
	return n.Task.Parent() != e.own.Task || !e.expiry.Wait.Dominates(n.Task.Origin)
}

// isUnderWay reports whether n is in a task, in sight, that can still be running at the expiry.
func (e *exchange) isUnderWay(n *flow.Node) bool {
	if n.Graph() != e.Graph || !e.isComplete || !flow.Own(e.expiry, n) {
		return false
	}
	return lifetime.Started(n.Task, e.expiry) && !lifetime.EndsOnlyAfter(e.expiry.Context(), n.Task)
}
