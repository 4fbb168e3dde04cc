package latewait

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// workersOf returns the goroutines that can end a wait, and whether nothing else can.
func workersOf(wait *flow.Node) (workers []*flow.Task, all bool) {
	all = true
	known := map[*sketch.Func]bool{}
	for _, arm := range lifetime.Filter(wait.Arms, lifetime.Awaits) {
		tasks := answerersOf(arm).tasks
		all = all && answerersOf(arm).all
		for _, task := range tasks {
			fn := task.Frame().Func
			runsIt := func(t *flow.Task) bool { return t.Mode == flow.Goroutine && lifetime.Runs(t, fn) }
			if task.Mode != flow.Goroutine || !task.Seen() {
				all = all && slices.ContainsFunc(tasks, runsIt)
			} else if !known[fn] {
				known[fn], workers = true, append(workers, task)
			}
		}
	}
	return workers, all
}

// answerers are the tasks, anywhere in the package, that let an arm go ahead.
type answerers struct {
	tasks []*flow.Task
	all   bool // there can be no others
}

func answerersOf(arm *flow.Node) answerers {
	type question struct {
		op   flow.Op
		on   *flow.Value
		task *flow.Task
	}
	return flow.Remember(arm.Graph(), question{arm.Op, arm.Obj, arm.Task}, func() answerers {
		var tasks []*flow.Task
		events, all := lifetime.Peers(arm.Graph(), arm.Obj)
		for _, n := range events {
			if n.Op == flow.Spawn && arm.Op == flow.Join {
				tasks = append(tasks, n.Started)
			} else if lifetime.Answers(n, arm) && n.Task != arm.Task {
				tasks = append(tasks, n.Task)
			}
		}
		return answerers{tasks, all}
	})
}

// answers reports whether an event, of any graph, ends the wait.
func (a *aftermath) answers(n *flow.Node) bool {
	return lifetime.Any(a.wait.Arms, func(arm *flow.Node) bool { return lifetime.Answers(n, arm) && n.Obj.Matches(arm.Obj) })
}

// heldAt returns the first event at which stays finds a worker that still owes its answer, or nil.
func (a *aftermath) heldAt(stays func(*flow.Node) bool) *flow.Node {
	if !a.onlyByThem {
		return nil
	}
	isLastAnswer := func(n *flow.Node) bool { return n.Loop == nil && a.answers(n) }
	isHeld := func(n *flow.Node) bool { return stays(n) && lifetime.Above(n, isLastAnswer) == nil }
	for _, worker := range a.workers {
		if worker.Entry.Graph() != a.Graph && a.tellsUnseen() {
			continue // the call may reach whatever another function has started
		}
		if held := lifetime.First(worker.Nodes, isHeld); held != nil {
			return held
		}
	}
	return nil
}

// blocksWorker reports whether n is a wait of a worker's that nothing after the expiry ends.
func (a *aftermath) blocksWorker(n *flow.Node) bool {
	if !n.Blocks() || lifetime.Any(n.Arms, a.released) {
		return false
	}
	if !lifetime.Any(n.Arms, (*flow.Node).Timed) {
		return true
	}
	// A timer only leads back to the wait, if its loop has no way out.
	mayLeave := func(m *flow.Node) bool {
		return lifetime.Unseen(m) || m.Op == flow.Assume || m.Op == flow.Recv && a.released(m)
	}
	return n.Loop != nil && !n.Loop.Counted && !lifetime.Any(n.Loop.Nodes(), mayLeave)
}

// released reports whether the expiry, or what follows from it, may let a worker's arm go ahead.
func (a *aftermath) released(arm *flow.Node) bool {
	isElsewhere := arm.Graph() != a.Graph
	switch {
	case arm.Timed(), arm.Op == flow.Default:
		return false
	case arm.Context() != nil:
		return isElsewhere || a.mayHaveEnded(arm.Context())
	case arm.Op == flow.Wake:
		return isElsewhere || len(a.requests) > 0 || lifetime.Any(a.All(flow.Call), lifetime.Has(models.Wakes))
	case arm.Op != flow.Recv && arm.Op != flow.Send, a.answers(arm):
		return true
	case arm.Obj.Kind != flow.Channel && a.tellsUnseen():
		return true
	case lifetime.Any(a.requests, func(n *flow.Node) bool { return lifetime.Answers(n, arm) && n.Obj.Matches(arm.Obj) }):
		return true
	case arm.Op == flow.Send:
		return a.mayBeTaken(arm) || a.hasTakenReply(arm)
	}
	return givesBackSlot(arm) || a.mayBeFed(arm)
}

// mayBeTaken reports whether a worker's send may find room or a receiver during the wait.
func (a *aftermath) mayBeTaken(send *flow.Node) bool {
	events, all := lifetime.Peers(send.Graph(), send.Obj)
	receives := func(n *flow.Node) bool { return n.Op == flow.Recv && !a.isOver(n) }
	return !all || lifetime.MayHaveRoom(send.Graph(), send.Obj) || lifetime.Any(events, receives)
}

// hasTakenReply reports whether another function's send is on a channel that the waiter made, and received from before the expiry.
func (a *aftermath) hasTakenReply(send *flow.Node) bool {
	takes := func(n *flow.Node) bool {
		return n.Op == flow.Recv && n.Obj.Kind == flow.Channel && n.Obj.Matches(send.Obj)
	}
	return send.Graph() != a.Graph && lifetime.Above(a.expiry, takes) != nil
}

// mayBeFed reports whether a worker's receive may get something during the wait.
func (a *aftermath) mayBeFed(recv *flow.Node) bool {
	events, all := lifetime.Peers(recv.Graph(), recv.Obj)
	if !all && !a.isInput(recv.Obj) {
		return true
	}
	return lifetime.Any(events, func(n *flow.Node) bool { return lifetime.Answers(n, recv) && (!a.isOver(n) || a.gaveWork(n)) })
}

// gaveWork reports whether n sent the worker the very job whose result the waiter still wants.
func (a *aftermath) gaveWork(n *flow.Node) bool {
	if n.Op != flow.Send || n.Graph() != a.Graph || !n.Dominates(a.expiry) {
		return false
	}
	return lifetime.Any(a.expiry.Wait.Arms, func(arm *flow.Node) bool { return arm.Op == flow.Recv && arm.Obj.MayBe(a.wait.Arms[0].Obj) })
}

// isOver reports whether an event is the waiter's own, and so cannot happen while it waits.
func (a *aftermath) isOver(n *flow.Node) bool {
	switch {
	case n.Graph() != a.Graph:
		return n.Task.Mode == flow.Main && lifetime.Runs(a.wait.Task, n.Graph().Func)
	case n.Task != a.wait.Task, n.Wait == a.wait:
		return false
	case n.Op == flow.Close:
		return !n.Dominates(a.wait)
	case n.Op == flow.Recv:
		return !a.expiry.Precedes(n) || !n.Precedes(a.wait)
	}
	return true
}

// isInput reports whether a channel comes from a caller, who knows nothing of the expiry.
func (a *aftermath) isInput(ch *flow.Value) bool {
	onlyAwaitsEnd := a.expiry.Context() != nil && !lifetime.Any(a.expiry.Wait.Arms, lifetime.Awaits)
	if onlyAwaitsEnd && len(a.requests) == 0 {
		return false // the caller that ends the context may close the channel too
	}
	return slices.ContainsFunc(ch.Alts(), func(alt *flow.Value) bool { return alt.Kind == flow.Param })
}
