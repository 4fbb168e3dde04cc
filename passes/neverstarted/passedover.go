package neverstarted

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// passedOver is a queued item, task or request that its worker skips, as cancelled or stale, with no cleanup or answer.
var passedOver = judge.Form{
	Name: "passedover",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, item := range queuedItems(f) {
			item.reportSkipped()
		}
		for _, h := range handOffs(f) {
			for _, task := range h.carriers {
				h.reportSkippedTask(task)
			}
		}
		for _, r := range requests(f) {
			r.reportSkipped()
		}
	},
}

const passesOver = "this way, the worker passes over it"

func (i queuedItem) reportSkipped() {
	settles := func(n *flow.Node) bool {
		return i.claim.GivenBack(n) || n.Started != nil && lifetime.Any(lifetime.Nodes(n.Started), i.claim.GivenBack)
	}
	for _, d := range i.skips(settles) {
		i.suspect(placeOf(i.Function, d.fork, d.fork.Pos()), "the worker skips this item without its cleanup, so").
			Step(i.send, "the item is queued").Step(d.fork, passesOver).Step(i.cleanup, "and never gets here").
			Advise("give it back for skipped items too").Needs(i.CanTurn(d.fork), i.Missed(i.claim, nil, nil)).Along(d.path)
	}
}

// reportSkippedTask finds a queued function that the worker does not call once its context or time has ended.
func (h handOff) reportSkippedTask(task *flow.Task) {
	send := task.Origin
	if send.Op != flow.Send || !flow.Own(h.claim.Node, send) || !h.isAwaited() {
		return
	}
	q, _ := queueAt(send)
	runsIt := func(n *flow.Node) bool {
		tookIt := func(worker *flow.Node) bool { return n.Obj.DependsOn(worker.Val.MayBe) }
		return n.Op == flow.Call && n.Obj != nil && lifetime.Any(q.workers, tookIt)
	}
	mayEnd := func(v *flow.Value) bool {
		return v.Class == sketch.Context && lifetime.CanEnd(v) && send.Val.Exposes(v)
	}
	for _, d := range q.skips(func(n *flow.Node) bool { return runsIt(n) || h.claim.GivenBack(n) }) {
		limit := "time"
		if d.fork.Context() != nil && slices.ContainsFunc(send.Val.Held(), mayEnd) {
			limit = "context"
		} else if !testsClock(d.fork) {
			continue
		}
		h.suspect(send.Site(), "the worker skips a task whose "+limit+" ends while it is queued, and then").
			Step(send, "the task is queued").Step(d.fork, passesOver).Step(h.claim.Returns(task)[0], "and only the task gives it back").
			Advise("let the task itself check its %s, after it has deferred the cleanup", limit).
			Needs(h.CanTurn(d.fork), h.Missed(h.claim, nil, nil)).Along(d.path)
	}
}

func (r request) reportSkipped() {
	replies := func(n *flow.Node) bool { return lifetime.Answers(n, r.wait) && n.Obj.Matches(r.wait.Obj) }
	for _, d := range r.skips(replies) {
		r.Suspect(placeOf(r.Function, d.fork, d.fork.Pos()), "the worker skips this request without answering, so its sender waits for ever").
			Step(r.send, "the request is queued").Step(d.fork, passesOver).Step(r.wait, blocksForEver).
			Advise("answer skipped requests too").CausedAt(r.wait.Pos()).About(r.wait.Pos()).
			Needs(r.CanTurn(d.fork), r.Awaited(r.wait.Task)).Along(d.path)
	}
}

// skips returns the ways on which a worker that has taken an item goes on to the next, with no event that settles picks.
func (q queue) skips(settles func(*flow.Node) bool) (found []detour) {
	for _, worker := range q.workers {
		cleanups := lifetime.Filter(worker.Task.Nodes, func(n *flow.Node) bool { return settles(n) && worker.Precedes(n) })
		if len(cleanups) == 0 || worker.Loop == nil {
			continue
		}
		repeats := func(p *flow.Path) bool { return p.Op == flow.Again && p.Loop.Contains(worker) }
		seesToIt := func(p *flow.Path) bool {
			return settles(p.Node) || lifetime.Any(p.Arms, settles) || mayNeedNothing(p.Node, worker.Val)
		}
		found = append(found, detours(flow.From(worker), cleanups, repeats, seesToIt)...)
	}
	return slices.DeleteFunc(found, func(d detour) bool { return !givesUpOnItem(d.fork) })
}

// mayNeedNothing reports whether, at n, a worker finds that there is no item, or leaves it to other code.
func mayNeedNothing(n *flow.Node, item *flow.Value) bool {
	passesOn := n.Op == flow.Spawn || lifetime.Releases(n) && !lifetime.Reports(n)
	switch {
	case passesOn && n.Carries(item):
		return true
	case n.Op == flow.Assume:
		return !n.Holds && (n.Obj.Kind == flow.Found || n.Obj == item)
	case n.Op != flow.Call || n.Model.Effect != models.None:
		return false
	}
	callsIt := n.Name == "" && n.Obj != nil && n.Obj.DependsOn(item.MayBe)
	return callsIt || n.CalleeHas(sketch.Active)
}

// givesUpOnItem reports whether a worker's fork is a failure or an expiry. Any other test may sort out items that owe nothing.
func givesUpOnItem(fork *flow.Node) bool {
	if !fork.Local() && fork.Context() == nil {
		return false
	}
	return fork.Op != flow.Assume || fork.Obj.Class == sketch.Error || testsClock(fork)
}

func testsClock(n *flow.Node) bool {
	return n.Op == flow.Assume && n.Obj.DependsOn(lifetime.ReadsClock)
}
