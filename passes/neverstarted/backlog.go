package neverstarted

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// reportBacklog finds a worker that sets requests aside in a list of its own, and stops with no look at that.
func (r request) reportBacklog() {
	for _, worker := range r.workers {
		if worker.Loop == nil || !setsAside(worker) {
			continue
		}
		for _, stop := range lifetime.Filter(worker.Wait.Arms, lifetime.Stops) {
			exit := flow.From(stop).Search(lifetime.IsExit, lifetime.At(mayAnswerBacklog))
			if exit == nil || lifetime.Any(stop.Following(), mayAnswerBacklog) {
				continue
			}
			r.Suspect(lifetime.Outcome(exit).Pos(), "the worker stops without answering the requests that it has set aside, so their senders wait for ever").
				Step(r.send, "the request is sent").Step(worker, "the worker keeps it for later").Step(stop, "and can stop first").Step(r.wait, blocksForEver).
				Advise("answer the requests that are left when the worker stops").CausedAt(stop.Pos()).About(stop.Pos()).
				Needs(r.StopsMidCall(stop), r.Awaited(r.wait.Task)).Along(exit)
		}
	}
}

// setsAside reports whether a worker can add what it has taken to a list, and go round with that neither answered nor passed on.
func setsAside(worker *flow.Node) bool {
	isBacklog := func(list *flow.Value) bool {
		isLonger := func(v *flow.Value) bool {
			return v.Kind == flow.Group && len(v.Args) == 2 && v.Args[1] == worker.Val
		}
		return list.Class == sketch.Slice && list.DependsOn(isLonger)
	}
	keeps := func(n *flow.Node) bool { return n.Chooses(isBacklog) || n.Op == flow.Store && isBacklog(n.Val) }
	seesToIt := func(p *flow.Path) bool { return p.Op != flow.Again && mayAnswerBacklog(p.Node) }
	round := flow.From(worker).Search(func(p *flow.Path) bool { return p.Op == flow.Again && p.Loop == worker.Loop }, seesToIt)
	return round != nil && round.Passes(keeps)
}

// mayAnswerBacklog reports whether n may answer a request, or lead to code that does.
func mayAnswerBacklog(n *flow.Node) bool {
	switch n.Op {
	case flow.Send, flow.Spawn, flow.Head, flow.Again:
		return true
	case flow.Call:
		return n.CalleeHas(sketch.Active) || n.Name == "" || n.Flags&sketch.Invoke != 0 && !lifetime.Reports(n)
	}
	return false
}
