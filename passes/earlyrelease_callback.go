package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// releasedByCallback reports a release by a task that runs on expiry, beside the work.
func (p permit) releasedByCallback() bool {
	carriers := p.claim.Carriers()
	for _, task := range carriers {
		release := p.claim.Returns(task)[0]
		trigger := p.triggerOf(task)
		workReleasesToo := slices.ContainsFunc(p.covered, func(work *flow.Task) bool { return !work.Under(task) && slices.Contains(carriers, work) })
		isAlarm := task.Mode == flow.AfterTimer && workReleasesToo
		if trigger == nil || lifetime.Above(release, lifetime.Works) != nil && !isAlarm {
			continue
		}
		work := p.workBeside(task)
		if work == nil || !flow.Own(p.claim.Node, release, work) {
			continue
		}
		when := "by a callback when its context ends"
		switch {
		case trigger.Op == flow.Recv:
			when = "by a watcher when " + p.cause(trigger)
		case trigger.Op == flow.Cancel:
			when = "on a request to stop"
		case trigger.Started.Mode == flow.AfterTimer:
			when = "by a callback when a timer fires"
		}
		onlyByTimer := task.Mode == flow.AfterTimer && len(carriers) == 1 && len(p.claim.OwnReturns()) == 0
		isRate := onlyByTimer && len(p.All(flow.StopTimer)) == 0
		if !isRate {
			p.reportEarly(release, trigger, work, when)
			return true
		}
	}
	return false
}

// triggerOf returns the expiry, or the start of the callback for one, that can make a task release; or nil.
func (p permit) triggerOf(task *flow.Task) *flow.Node {
	for t := task; t != p.claim.Task; t = t.Parent() {
		if t.IsCallback() {
			return t.Origin
		}
	}
	for _, expiry := range p.expiries() {
		joins := func(q *flow.Path) bool { return q.Wait != nil && lifetime.Awaits(q.Node) && !p.claim.GivenBack(q.Node) }
		feeds := expiry.Loop != nil && anyOf(expiry.Wait.Arms, lifetime.Is(flow.Send))
		isWatcher := expiry.Task == task && expiry.Wait.Blocks() && !feeds && onlyWatches(expiry)
		if isWatcher && flow.From(expiry).Search(at(p.claim.GivenBack), joins) != nil {
			return expiry
		}
	}
	// The task may wait for a result that a timer's callback can declare.
	if wait := lifetime.Above(p.claim.Returns(task)[0], lifetime.Is(flow.Recv)); wait != nil {
		for _, t := range lifetime.Awaited(wait) {
			if t.IsCallback() {
				return t.Origin
			}
		}
	}
	if task.Mode != flow.Escaped {
		return nil
	}
	if request := p.stopRequestIn(task); request != nil {
		return request
	}
	for _, call := range p.Nodes {
		if call.Op != flow.Call || !call.Obj.MayBe(task.Func) {
			continue
		}
		for t := call.Task; t != nil; t = t.Parent() {
			if t.IsCallback() {
				return t.Origin
			}
		}
		for d := range call.Dominators() {
			givesUp := d.ID > p.claim.ID && lifetime.Expires(d) && d.Wait.Blocks() && d.Loop == nil
			if givesUp && lifetime.Above(call, lifetime.Works) == nil {
				return d
			}
		}
	}
	return nil
}

// stopRequestIn returns the cancel by which a function that is given to the caller tells the work to stop, if it waits for and decides nothing.
func (p permit) stopRequestIn(task *flow.Task) *flow.Node {
	hesitates := func(n *flow.Node) bool {
		return n.Blocks() && !anyOf(n.Arms, p.claim.GivenBack) || n.Model.Has(models.Decides) || lifetime.ReadsState(n)
	}
	if !task.Origin.Ends() || anyOf(task.Nodes, hesitates) {
		return nil
	}
	return lifetime.First(task.Nodes, func(n *flow.Node) bool {
		return n.Op == flow.Cancel && slices.ContainsFunc(p.covered, func(work *flow.Task) bool {
			return anyOf(work.Nodes, func(m *flow.Node) bool { return lifetime.MayTell(n, m) })
		})
	})
}

// onlyWatches reports whether a task has no work of its own, apart from what it does on the expiry.
func onlyWatches(expiry *flow.Node) bool {
	return !anyOf(expiry.Task.Nodes, func(n *flow.Node) bool {
		return lifetime.Works(n) && !expiry.Dominates(n) && n.Deferred == nil
	})
}

// workBeside returns the start of work that the permit covers and that runs beside a task, or nil.
func (p permit) workBeside(task *flow.Task) *flow.Node {
	for _, other := range p.covered {
		if !other.Under(task) && !task.Under(other) {
			return other.Origin
		}
	}
	origin := task.Origin
	for origin.Task != p.claim.Task {
		origin = origin.Task.Origin
	}
	return lifetime.First(p.claim.Task.Nodes, func(n *flow.Node) bool {
		return lifetime.Works(n) && origin.Precedes(n) && n.Deferred == nil
	})
}

// releasedWithResult reports a release in a callback of a future, which a method of that also runs to declare it cancelled.
func (p permit) releasedWithResult() bool {
	if len(p.covered) == 0 {
		return false
	}
	for _, keep := range p.keepings() {
		if keep.ID < p.claim.ID || keep.Val.Kind != flow.Func || !keep.Val.Frame.Own {
			continue
		}
		release := lifetime.First(p.Nodes, func(n *flow.Node) bool {
			return p.claim.GivenBack(n) && keep.Val.RunsIn(n.Frame.Owner())
		})
		if release == nil {
			continue
		}
		isCall := func(n *flow.Node) bool {
			return n.Op == flow.Call && n.Task.Mode == flow.Main && n.Obj.LivesAt(keep.Home())
		}
		if call := lifetime.First(p.eventsAndCallers(keep.Home(), isCall), declaresCancelled); call != nil {
			p.reportEarly(release, call, p.covered[0].Origin, "by a callback that also runs on cancellation")
			return true
		}
	}
	return false
}

// declaresCancelled reports whether a call is in a function that keeps an expiry as the result, and waits for nothing.
func declaresCancelled(n *flow.Node) bool {
	before := lifetime.Filter(n.Task.Nodes, func(m *flow.Node) bool { return m != n && m.Precedes(n) })
	return !anyOf(before, func(m *flow.Node) bool { return m.Blocks() || lifetime.Works(m) || lifetime.ReadsState(m) }) &&
		anyOf(before, func(m *flow.Node) bool { return m.Op == flow.Store && models.PackageOf(m.Val.Sentinel()) == "context" })
}
