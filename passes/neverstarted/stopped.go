package neverstarted

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// stopped is cleanup in an AfterFunc that can be called off.
var stopped = judge.Form{
	Name: "stopped",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, h := range handOffs(f) {
			if h.claim.Kind != lifetime.Entry { // to stop its expiry is the usual way to keep an entry
				h.reportStops()
			}
		}
	},
}

func (h handOff) reportStops() {
	for _, task := range h.carriers {
		if !task.IsCallback() || h.onlyInterrupts(task) || !flow.Own(h.claim.Node, task.Origin) {
			continue
		}
		for _, stop := range h.stopsOf(task) {
			leak := h.leakAfter(stop, task)
			if leak == nil || !h.isAwaited() {
				continue
			}
			h.suspect(stop.Pos(), "stopping the callback also stops its cleanup, so").
				Step(h.claim.Returns(task)[0], "only the callback gives it back").Step(stop, "this can keep the callback from running").
				Advise("give it back when the stop returns true").
				Needs(h.Missed(h.claim, nil, leak)).Along(leak)
		}
	}
}

// onlyInterrupts reports whether a context's callback closes a resource to interrupt its user, who owns it.
func (h handOff) onlyInterrupts(callback *flow.Task) bool {
	uses := func(n *flow.Node) bool {
		return n.Op == flow.Call && n.Model == (models.Model{}) && n.Carries(h.claim.On)
	}
	return callback.Mode == flow.AfterDone && h.claim.Kind == lifetime.Resource && lifetime.Any(callback.Origin.Following(), uses)
}

// stopsOf returns the events, anywhere in the package, that can call off a callback.
func (h handOff) stopsOf(task *flow.Task) []*flow.Node {
	handle := task.Origin.Obj
	if task.Mode == flow.AfterDone {
		handle = task.Origin.Results[0]
	}
	isStop := func(n *flow.Node) bool { return n.Op == flow.StopTimer || n.Op == flow.Call && n.Obj != nil }
	stops := lifetime.Filter(h.Nodes, func(n *flow.Node) bool { return isStop(n) && n.Obj.Matches(handle) && !n.Task.Under(task) })
	for _, home := range handle.Homes() {
		events, _ := h.Package.Events(home)
		stops = append(stops, lifetime.Filter(events, func(n *flow.Node) bool {
			isElsewhere := n.Graph().Func != h.Func && n.Frame.Own
			return isStop(n) && isElsewhere && lifetime.HasLastWord(n.Graph())
		})...)
	}
	return stops
}

// leakAfter returns a path from a stop that has succeeded on which nothing makes up for the callback, or nil.
func (h handOff) leakAfter(stop *flow.Node, callback *flow.Task) *flow.Path {
	if lifetime.Any(stop.Task.Nodes, func(n *flow.Node) bool { return h.claim.GivenBack(n) && n.Precedes(stop) }) {
		return nil
	}
	from := flow.From(stop)
	if len(stop.Results) > 0 {
		from = from.Granting(stop.Results[0], flow.Yes)
	}
	shows := func(p *flow.Path) bool { return p.Op == flow.Exit || p.Op == flow.Join || h.claim.Retaken(p.Node) }
	return from.Search(shows, lifetime.At(func(n *flow.Node) bool {
		switch {
		case h.claim.GivenBack(n), decides(n):
			return true
		case n.Op == flow.Call && n.Obj.Matches(callback.Func):
			return true // it is run by hand
		case n.Op == flow.StartTimer:
			return n.Obj.Matches(stop.Obj) && n.Model.Effect == models.ResetTimer
		}
		return lifetime.Unseen(n) && h.leadsToCleanup(n)
	}))
}
