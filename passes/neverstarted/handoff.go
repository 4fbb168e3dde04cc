package neverstarted

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// A handOff is a claim, and the tasks that are to give it back.
type handOff struct {
	holding
	carriers []*flow.Task
}

// handOffs returns the claims that the function leaves to other tasks.
func handOffs(f *judge.Function) []handOff {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (all []handOff) {
		for _, claim := range lifetime.Claims(f.Graph) {
			if h := (handOff{holding{f, claim}, claim.Carriers()}); len(h.carriers) > 0 && h.isOwed() {
				all = append(all, h)
			}
		}
		return all
	})
}

// isOwed reports whether the tasks exist to give back this very claim.
func (h handOff) isOwed() bool {
	kind, task, cleanup := h.claim.Kind, h.carriers[0], h.cleanup()
	isReceived := func(v *flow.Value) bool { return v.Kind == flow.Received }
	hasReceivedKey := len(cleanup.Args) > 0 && cleanup.Args[0].DependsOn(isReceived)
	switch {
	case kind == lifetime.Entry && task.Mode == flow.Goroutine && hasReceivedKey:
		return false // a worker removes the entries of whatever it takes from a queue
	case kind == lifetime.Tally && task.Mode == flow.AfterTimer:
		return false // it counts recent tries, which a refusal is one of
	case kind == lifetime.Resource && isHook(task):
		return false // a hook for later is no task
	}
	return flow.Own(h.claim.Node, cleanup) && lifetime.Any(h.claim.Returns(task), lifetime.Owed)
}

// isHook reports whether a task is a function that leaves for unseen code, other than through a queue.
func isHook(task *flow.Task) bool { return task.Mode == flow.Escaped && task.Origin.Op != flow.Send }

// cleanup returns the first event by which a task gives the claim back.
func (h handOff) cleanup() *flow.Node { return h.claim.Returns(h.carriers[0])[0] }

// handsOver reports whether n starts one of the tasks, or lets its function go.
func (h handOff) handsOver(n *flow.Node) bool {
	return slices.ContainsFunc(h.carriers, func(task *flow.Task) bool { return lifetime.HandsOver(n, task) })
}

// launches returns the events of the claim's task that handsOver picks.
func (h handOff) launches() (launches []*flow.Node) {
	for _, task := range h.carriers {
		for ; task.Origin != nil; task = task.Parent() {
			if launches = append(launches, task.Origin); task.Func != nil {
				launches = append(launches, h.Carrying(task.Func)...)
			}
		}
	}
	return lifetime.Filter(launches, func(n *flow.Node) bool { return n.Task == h.claim.Task && h.handsOver(n) })
}
