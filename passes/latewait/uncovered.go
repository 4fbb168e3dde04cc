package latewait

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// uncovered is a step of a timed shutdown that the limit does not cover: a bare wait for work that no context cuts short.
var uncovered = judge.Form{
	Name: "uncovered",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, wait := range f.Tasks[0].Nodes {
			if !awaitsEnd(wait) || isSend(wait) || isInStepWithContext(wait) {
				continue
			}
			limit := shutdownLimit(wait)
			if limit == nil || !canHang(flow.From(wait)) || isLate(wait, limit) {
				continue
			}
			if work := uncancellableWork(f, wait, limit); work != nil {
				name := f.ContextName(limit)
				f.Suspect(wait.Site(), "%s limits this shutdown, but %s does not watch it", name, f.Waited(wait)).
					Step(lifetime.Limit(limit), "the shutdown gets a time limit").Step(work, "nothing cuts this work short").Step(wait, "and this waits for it").
					Advise("make this wait give up when %s ends", name).Needs(f.CanEnd(limit, judge.ByDeadline), f.HoldsUp(wait), f.Drags(work)).UnlessMeant(work)
			}
		}
	},
}

// isInStepWithContext reports whether a wait is a matter for a callee, which has been given a context.
func isInStepWithContext(wait *flow.Node) bool {
	callee := wait.Frame.Entered()
	return callee != nil && slices.ContainsFunc(callee.Args, lifetime.IsPlainContext)
}

// isLate reports whether a wait comes only once the limit has passed, which the other forms judge.
func isLate(wait *flow.Node, limit *flow.Value) bool {
	return lifetime.Above(wait, func(n *flow.Node) bool { return lifetime.Expires(n) && n.Context() == limit }) != nil
}

// shutdownLimit returns the context that is there to limit the shutdown that a wait is part of, or nil.
func shutdownLimit(wait *flow.Node) *flow.Value {
	g := wait.Graph()
	isStop := models.TidiesUp(g.Func.Name)
	for _, limit := range g.All(flow.Derive) {
		if !limit.Model.Has(models.Timed) || !limit.Frame.Own || limit.Task != wait.Task {
			continue
		}
		isCancelled := lifetime.Above(wait, func(n *flow.Node) bool { return lifetime.Cancels(n, limit.Obj) }) != nil
		if !limit.Dominates(wait) || isCancelled {
			continue // the limit is for another step
		}
		stopsWithin := func(n *flow.Node) bool {
			callee := n.Frame.Entered()
			return models.TidiesUp(n.Name) || callee != nil && models.TidiesUp(callee.Func.Name)
		}
		if isStop || lifetime.Any(lifetime.Watchers(g, limit.Obj), stopsWithin) {
			return limit.Obj
		}
	}
	if isStop {
		return lifetime.AtHand(wait)
	}
	return nil
}

// uncancellableWork returns a call, in a task that owes the wait its answer, that may take any time and that no context can end; or nil.
func uncancellableWork(f *judge.Function, wait *flow.Node, limit *flow.Value) *flow.Node {
	closes := func(n *flow.Node) bool {
		return lifetime.Closes(n) || !n.Frame.Own && models.Member(n.Frame.Func.Name) == "Close" && !wait.Frame.Inside(n.Frame)
	}
	closesEach := func(n *flow.Node) bool { return n.Loop != nil && lifetime.Closes(n) && n.Precedes(wait) }
	if lifetime.Above(wait, closes) != nil || lifetime.Any(wait.Task.Nodes, closesEach) {
		return nil // that may end whatever the work is blocked in
	}
	var blind []*flow.Node
	for _, task := range answerersOf(wait.Arms[0]).tasks {
		if !lifetime.Any(task.Nodes, func(n *flow.Node) bool { return lifetime.MayWatch(n, limit) }) {
			blind = append(blind, lifetime.Filter(task.Nodes, isBlindWork)...)
		}
	}
	return f.Slowest(blind)
}

// isBlindWork reports whether n, with no context that can end, runs a job, calls another process, or works through a backlog.
func isBlindWork(n *flow.Node) bool {
	switch {
	case !lifetime.Works(n), n.Deferred != nil, lifetime.Interrupts(n), n.Model.Has(models.Reads | models.Listens):
		return false
	case slices.ContainsFunc(lifetime.Given(n), lifetime.CanEnd):
		return false
	case n.Model.Has(models.Remote), n.Op == flow.Call && n.Name == "" && len(n.Results) == 0:
		return true
	case (n.Name == "" || n.Flags&sketch.Invoke != 0) && lifetime.Failure(n) != nil:
		return true
	}
	return lifetime.InBacklog(n)
}
