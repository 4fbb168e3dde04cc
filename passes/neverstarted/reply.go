package neverstarted

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

const blocksForEver = "so this blocks for ever"

// A request is a send to a queue, and a wait with no other way out for the reply.
type request struct {
	*judge.Function
	queue
	wait *flow.Node
}

func requests(f *judge.Function) []request {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (all []request) {
		for wait := range lifetime.BareReceives(f.Graph) {
			send := lifetime.First(f.Carrying(wait.Obj), func(n *flow.Node) bool {
				return n.Op == flow.Send && n.Task == wait.Task && n.Precedes(wait)
			})
			if send == nil || !flow.Own(send, wait) {
				continue
			}
			if q, ok := queueAt(send); ok {
				all = append(all, request{f, q, wait})
			}
		}
		return all
	})
}

// repliesTo returns the events that answer a wait, if they are all in one task that the waiter starts.
func repliesTo(wait *flow.Node) []*flow.Node {
	events, all := lifetime.Peers(wait.Graph(), wait.Obj)
	replies := lifetime.Filter(events, func(n *flow.Node) bool { return lifetime.Answers(n, wait) })
	isOthers := func(n *flow.Node) bool { return n.Task != replies[0].Task || n.Task.Parent() != wait.Task }
	if !all || lifetime.Any(replies, isOthers) {
		return nil
	}
	return replies
}
