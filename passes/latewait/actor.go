package latewait

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// actor is a member of a run.Group that serves, or waits for a context, and that no interrupt function stops.
var actor = judge.Form{
	Name: "actor",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, join := range f.All(flow.Join) {
			if !join.Model.Has(models.RunsActors) || !join.Frame.Own {
				continue
			}
			starts := lifetime.Filter(f.All(flow.Spawn), func(n *flow.Node) bool { return n.Obj == join.Obj })
			if len(starts) < 2 {
				continue
			}
			interrupts := interruptsOf(f, starts[len(starts)-1], join)
			for _, start := range starts {
				held := lastingWait(start.Started)
				if held == nil || mayBeInterrupted(f, held, interrupts, join) {
					continue
				}
				f.Suspect(start.Site(), "no interrupt function stops this actor, so when another one returns the group waits for it without limit").
					Step(held, "the actor stays here").Step(join, "and this waits for every actor").
					Advise("make the actor's interrupt function cancel its context, or shut its server down")
			}
		}
	},
}

// interruptsOf returns what a group does between starting its actors and joining them, and what the actors that it only may have do.
func interruptsOf(f *judge.Function, lastStart, join *flow.Node) []*flow.Node {
	return lifetime.Filter(f.Nodes, func(n *flow.Node) bool {
		isOptional := n.Task.Mode == flow.Escaped && n.Task.Origin.Model.Has(models.Enlists)
		return isOptional || lastStart.ID < n.ID && n.ID < join.ID
	})
}

// lastingWait returns the call that serves, or the plain wait for a context with no deadline, that every way through a task takes; or nil.
func lastingWait(task *flow.Task) *flow.Node {
	return lifetime.First(task.Nodes, func(n *flow.Node) bool {
		if task.Exit == nil || !n.Dominates(task.Exit) {
			return false
		}
		if ctx := n.Context(); ctx != nil {
			return len(n.Wait.Arms) == 1 && lifetime.Limit(ctx) == nil
		}
		return lifetime.Has(models.Listens)(n)
	})
}

func mayBeInterrupted(f *judge.Function, held *flow.Node, interrupts []*flow.Node, join *flow.Node) bool {
	ctx := held.Context()
	endsIt := func(n *flow.Node) bool {
		switch {
		case join.Dominates(n):
			return false // it comes too late
		case ctx == nil:
			return lifetime.Interrupts(n)
		}
		return lifetime.Cancels(n, ctx) || n.Op == flow.Cancel && n.Obj.Kind != flow.CancelFunc
	}
	mayDoAnything := func(n *flow.Node) bool {
		switch {
		case n.Op == flow.Cancel:
			return ctx == nil && n.Frame.Own // unseen code may shut the server down when that context ends
		case lifetime.Interrupts(n):
			return false
		}
		return lifetime.Unseen(n) || lifetime.Acts(n)
	}
	return lifetime.Any(f.Nodes, endsIt) || lifetime.Any(interrupts, mayDoAnything)
}
