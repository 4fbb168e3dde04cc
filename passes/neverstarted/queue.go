package neverstarted

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// A queue is a send on a channel, and the receives by which workers anywhere in the package take from that.
type queue struct {
	send    *flow.Node
	workers []*flow.Node
}

// queueAt returns the queue that a send feeds, if all its workers are in sight.
func queueAt(send *flow.Node) (q queue, ok bool) {
	type question struct {
		on   *flow.Value
		task *flow.Task
	}
	workers := flow.Remember(send.Graph(), question{send.Obj, send.Task}, func() []*flow.Node {
		events, all := lifetime.Peers(send.Graph(), send.Obj)
		workers := lifetime.Filter(events, func(n *flow.Node) bool { return n.Op == flow.Recv && n.Task != send.Task })
		if !all || !lifetime.Any(workers, func(n *flow.Node) bool { return n.Loop != nil }) {
			return nil
		}
		return workers
	})
	return queue{send, workers}, len(workers) > 0
}

// refuses reports whether n is a way out of a send.
func refuses(n *flow.Node) bool {
	return n.Wait != nil && n.Op != flow.Send && lifetime.Any(n.Wait.Arms, lifetime.Is(flow.Send))
}

// A queuedItem is a claim that a worker gives back for each item that it takes from a queue.
type queuedItem struct {
	holding
	queue
	cleanup *flow.Node
}

func queuedItems(f *judge.Function) []queuedItem {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (items []queuedItem) {
		for _, send := range f.All(flow.Send) {
			if !lifetime.Near(send) || lifetime.IsNudge(send) && lifetime.IsToken(send.Val) {
				continue
			}
			q, ok := queueAt(send)
			if !ok {
				continue
			}
			for _, claim := range lifetime.Claims(f.Graph) {
				item := queuedItem{holding: holding{f, claim}, queue: q}
				if !item.goesWithSend() {
					continue
				}
				if item.cleanup = q.cleanupOf(claim); item.cleanup != nil && !item.senderGivesBack() {
					items = append(items, item)
				}
			}
		}
		return items
	})
}

// goesWithSend reports whether the claim is taken for the item that is sent.
func (i queuedItem) goesWithSend() bool {
	claim, send := i.claim, i.send
	switch {
	case claim.Kind == lifetime.Lock, claim.Kind == lifetime.Resource:
		return false
	case send == claim.Node, send.Task != claim.Task, send.Loop != claim.Loop && !i.inBulk():
		return false
	case claim.Kind == lifetime.Entry && lifetime.IsToken(send.Val):
		return false // the registry is the queue
	case claim.Kind == lifetime.Entry && (send.Obj.MayBe(claim.Val) || claim.Val.Holds(send.Obj)):
		return false // the registry is a list of queues
	}
	return claim.Precedes(send) && flow.Own(claim.Node, send)
}

// inBulk reports whether a count is raised beforehand for every pass of the loop that sends.
func (i queuedItem) inBulk() bool {
	loop := i.send.Loop
	if i.claim.Kind != lifetime.Count || loop == nil {
		return false
	}
	return loop.Outer == i.claim.Loop && loop.Bound == i.claim.Val
}

func (i queuedItem) senderGivesBack() bool {
	return lifetime.Any(i.claim.OwnReturns(), i.send.Dominates)
}

// cleanupOf returns the event by which a worker gives back a claim for each item, or nil.
func (q queue) cleanupOf(claim lifetime.Claim) *flow.Node {
	for _, worker := range q.workers {
		for _, n := range lifetime.Filter(lifetime.Nodes(worker.Task), claim.GivenBack) {
			perItem := worker.Loop != nil && (n.Task != worker.Task || worker.Loop.Contains(n))
			// The receive that sets a worker going is no release, so a channel that wakes it is no semaphore.
			if perItem && n != worker && worker.Dominates(n) && !isWorkersOwn(claim, worker, n) {
				return n
			}
		}
	}
	return nil
}

// isWorkersOwn reports whether n gives back what the worker has taken itself, perhaps for a goroutine that it starts.
func isWorkersOwn(claim lifetime.Claim, worker, n *flow.Node) bool {
	for lifetime.Above(n, claim.Retaken) == nil {
		if n.Task == worker.Task {
			return false
		}
		n = n.Task.Origin
	}
	return true
}

func (i queuedItem) isSend(n *flow.Node) bool { return n.Op == flow.Send && n.Obj.MayBe(i.send.Obj) }

func (i queuedItem) sends() []*flow.Node {
	return lifetime.Filter(i.On(i.send.Obj), func(n *flow.Node) bool { return n.Task == i.claim.Task && i.isSend(n) })
}

// detours returns the ways on which the claim is kept because the queue refuses the item, or a step before it fails.
func (i queuedItem) detours() []detour {
	if i.inBulk() {
		return nil
	}
	settles := lifetime.At(func(n *flow.Node) bool { return i.isSend(n) || i.mayGiveBack(n) || delegates(n) })
	return slices.DeleteFunc(detours(i.claim.Held(), i.sends(), i.leavesOrRepeats, settles), func(d detour) bool {
		fails := i.claim.Kind != lifetime.Entry && lifetime.LeavesFailing(d.path) && d.path.Passes((*flow.Node).AssumesFailure)
		return !fails && !d.path.Passes(refuses) || !i.showsLeak(d.path)
	})
}
