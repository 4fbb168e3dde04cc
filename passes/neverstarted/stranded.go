package neverstarted

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// stranded is a worker that stops with items in its queue's buffer or its own backlog, while a count or a reply is awaited for each.
var stranded = judge.Form{
	Name: "stranded",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, item := range queuedItems(f) {
			if item.claim.Kind == lifetime.Count {
				item.reportStranded()
			}
		}
		for _, r := range requests(f) {
			exits := r.strandings()
			if len(exits) == 0 {
				r.reportBacklog()
				continue
			}
			stop := exits[0].Nodes()[0]
			f.Suspect(r.wait.Site(), "the request can be left in the queue when its worker stops, and then this wait never ends").
				Step(r.send, "the request waits in the buffer").Step(stop, "the worker can stop without taking it").Step(r.wait, blocksForEver).
				Advise("also wait for the signal that stops the worker").CausedAt(stop.Pos()).About(stop.Pos()).
				Needs(f.StopsMidCall(stop), f.Awaited(r.wait.Task)).Along(exits[0])
		}
	},
}

func (i queuedItem) reportStranded() {
	events, _ := lifetime.Peers(i.Graph, i.claim.On)
	if !lifetime.Any(events, lifetime.Is(flow.Join)) {
		return
	}
	mayDrain := func(n *flow.Node) bool { return n.Op == flow.Call && n.CalleeHas(sketch.Active) }
	for _, exit := range i.strandings() {
		if exit.Passes(mayDrain) {
			continue
		}
		stop := exit.Nodes()[0]
		i.suspect(lifetime.Outcome(exit).Pos(), "the worker stops with items still queued, so").
			Step(i.send, "the item waits in the buffer").Step(stop, "the worker can stop first").Step(i.cleanup, "and only it gives the count back").
			Advise("drain the queue when the worker stops").Needs(i.CanTurn(stop), i.AwaitedForEver(i.claim)).Along(exit)
	}
}

// strandings returns a path from each arm by which a worker stops, or none if some worker takes what is still queued.
func (q queue) strandings() (exits []*flow.Path) {
	made := lifetime.Made(q.send.Graph(), q.send.Obj)
	if len(made) == 0 || slices.ContainsFunc(made, lifetime.Unbuffered) {
		return nil
	}
	for _, worker := range q.workers {
		stops := lifetime.Filter(worker.Wait.Arms, func(arm *flow.Node) bool { return arm != worker && lifetime.Stops(arm) })
		if len(stops) == 0 || !worker.Wait.Blocks() || worker.Loop == nil {
			return nil // it drains the queue, or takes from it until it is closed
		}
		for _, stop := range stops {
			exit := flow.From(stop).Search(lifetime.IsExit, lifetime.Among(worker.Wait))
			if exit == nil {
				return nil
			}
			exits = append(exits, exit)
		}
	}
	return exits
}
