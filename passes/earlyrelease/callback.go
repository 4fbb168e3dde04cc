package earlyrelease

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// callback is a release, beside the work, by a task that an expiry sets off: an AfterFunc, a watcher, or a hook that they run.
var callback = judge.Form{
	Name: "callback",
	Harm: judge.BrokenLimit,
	Find: func(f *judge.Function) {
		for _, p := range permits(f) {
			carriers := p.claim.Carriers()
			if p.measuresRate(carriers) {
				continue
			}
			for _, task := range carriers {
				p.reportCallback(task, carriers)
			}
		}
	},
}

// measuresRate reports whether only a timer gives the permit back, and nothing stops that.
func (p permit) measuresRate(carriers []*flow.Task) bool {
	byTimer := len(carriers) == 1 && carriers[0].Mode == flow.AfterTimer
	return byTimer && len(p.claim.OwnReturns()) == 0 && len(p.All(flow.StopTimer)) == 0
}

func (p permit) reportCallback(task *flow.Task, carriers []*flow.Task) {
	releasesToo := func(work *flow.Task) bool { return !work.Under(task) && slices.Contains(carriers, work) }
	isAlarm := task.Mode == flow.AfterTimer && slices.ContainsFunc(p.covered, releasesToo)
	for _, release := range p.claim.Returns(task) {
		if !isAlarm && lifetime.Above(release, lifetime.Works) != nil {
			continue // the task does the work itself
		}
		trigger := p.triggerOf(release)
		if trigger == nil {
			continue
		}
		work := p.workBeside(task)
		if work == nil || !flow.Own(p.claim.Node, release, work) {
			continue
		}
		switch {
		case trigger.Op == flow.Recv:
			p.suspect(release, trigger, work, "by a watcher when "+p.Expiry(trigger)).Needs(p.CanTurn(trigger))
		case trigger.Started.Mode == flow.AfterTimer:
			p.suspect(release, trigger, work, "by a callback when a timer fires")
		default:
			p.suspect(release, trigger, work, "by a callback when its context ends").Needs(p.CanEnd(trigger.Obj, judge.AtAll))
		}
	}
}

// triggerOf returns the expiry, or the start of the callback for one, that can bring about a release; or nil.
func (p permit) triggerOf(release *flow.Node) *flow.Node {
	if start := callbackOver(release.Task, p.claim.Task); start != nil {
		return start
	}
	if expiry := lifetime.First(release.Task.Nodes, func(n *flow.Node) bool { return p.watchesFor(n, release) }); expiry != nil {
		return expiry
	}
	// The task may wait for a result that a timer's callback can declare.
	if wait := lifetime.Above(release, lifetime.Is(flow.Recv)); wait != nil {
		for _, t := range lifetime.Awaited(wait) {
			if t.IsCallback() {
				return t.Origin
			}
		}
	}
	if release.Task.Mode == flow.Escaped {
		return p.triggerOfHook(release.Task.Func)
	}
	return nil
}

// callbackOver returns the start of the AfterFunc, below top, that a task is or descends from; or nil.
func callbackOver(task, top *flow.Task) *flow.Node {
	for ; task != top; task = task.Parent() {
		if task.IsCallback() {
			return task.Origin
		}
	}
	return nil
}

// watchesFor reports whether n is an expiry on which a task, with no work of its own, goes on to a release and joins nothing.
func (p permit) watchesFor(n, release *flow.Node) bool {
	if n.Op != flow.Recv || !lifetime.Expires(n) || !n.Wait.Blocks() {
		return false
	}
	feeds := n.Loop != nil && lifetime.Any(n.Wait.Arms, lifetime.Is(flow.Send))
	worksBesides := func(m *flow.Node) bool { return lifetime.Works(m) && !n.Dominates(m) && m.Deferred == nil }
	if feeds || lifetime.Any(n.Task.Nodes, worksBesides) {
		return false
	}
	joins := func(q *flow.Path) bool { return q.Wait != nil && lifetime.Awaits(q.Node) && !p.claim.GivenBack(q.Node) }
	return flow.From(n).Reach(release, joins) != nil
}

// triggerOfHook returns the expiry, or the start of the callback for one, on which a kept function is called; or nil.
func (p permit) triggerOfHook(hook *flow.Value) *flow.Node {
	givesUp := func(n *flow.Node) bool {
		return n.ID > p.claim.ID && n.Loop == nil && lifetime.Expires(n) && n.Wait.Blocks()
	}
	for _, call := range lifetime.Filter(p.All(flow.Call), func(n *flow.Node) bool { return n.Obj.MayBe(hook) }) {
		if start := callbackOver(call.Task, nil); start != nil {
			return start
		}
		for d := range call.Dominators() {
			if givesUp(d) && lifetime.Above(call, lifetime.Works) == nil {
				return d
			}
		}
	}
	return nil
}

// workBeside returns the start of work that the permit covers and that runs beside a task, or nil.
func (p permit) workBeside(task *flow.Task) *flow.Node {
	for _, other := range p.covered {
		if !other.Under(task) && !task.Under(other) {
			return other.Origin
		}
	}
	origin := lifetime.OriginIn(p.claim.Task, task.Origin)
	return lifetime.First(p.claim.Task.Nodes, func(n *flow.Node) bool {
		return lifetime.Works(n) && n.Deferred == nil && origin.Precedes(n)
	})
}
