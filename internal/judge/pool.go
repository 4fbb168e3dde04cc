package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

// FeedsPool answers: does an offer go to something that limits how much of the work runs at once? A queue may be a mere buffer.
func (f *Function) FeedsPool(offer, fallback *flow.Node) Answer {
	var takes []*flow.Node
	if offer.Op == flow.Send && !lifetime.IsToken(offer.Val) {
		events, _ := lifetime.Peers(f.Graph, offer.Obj)
		takes = lifetime.Filter(events, func(n *flow.Node) bool { return n.Op == flow.Recv && n.Loop != nil && n.Wait.Blocks() })
	}
	launchesWork := func(n *flow.Node) bool { return startSame(n, fallback) }
	switch {
	case lifetime.Any(takes, isInEventLoop):
		return no("The queue is a buffer for an event loop, and no limit on work.")
	case lifetime.Any(takes, func(take *flow.Node) bool { return lifetime.Any(lifetime.Nodes(take.Task), launchesWork) }):
		return no("The queue's reader starts goroutines for the same work, so the queue is no limit on it.")
	}
	return yes("The pool limits how much of this work runs at once.")
}

// isInEventLoop reports whether a receive is one of more kinds of input than a worker has, which may be an urgent queue and a usual one.
func isInEventLoop(take *flow.Node) bool {
	const maxWorkerQueues = 2
	isInput := func(arm *flow.Node) bool {
		return arm.Op == flow.Recv && !arm.Timed() && !lifetime.Stops(arm) && !lifetime.IsToken(arm.Val)
	}
	return len(lifetime.Filter(take.Wait.Arms, isInput)) > maxWorkerQueues
}

// startSame reports whether two events start goroutines for the same function.
func startSame(a, b *flow.Node) bool {
	if a.Op != flow.Spawn || b.Op != flow.Spawn {
		return false
	}
	x, y := a.Started, b.Started
	switch {
	case x.Seen() && y.Seen():
		return x.Frame().Func.Name == y.Frame().Func.Name
	case x.Func == nil, y.Func == nil:
		return false
	case x.Func.Matches(y.Func):
		return true
	}
	return x.Func.Kind == flow.Func && x.Func.Name != "" && x.Func.Name == y.Func.Name
}
