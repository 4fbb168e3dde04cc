package earlycancel

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// handedWork is the start or queueing of work, and the event at which that needs a context of the function's making.
type handedWork struct {
	start, need *flow.Node
	ctx         *flow.Value
	next        *flow.Node // the following hand-off under the same context, which speaks for the cancels after it
}

// unawaitedWork returns the work after whose hand-off the function waits for nothing.
func unawaitedWork(f *judge.Function) (unawaited []handedWork) {
	started := map[*flow.Node][]*flow.Task{}
	for _, task := range f.Tasks {
		started[task.Origin] = append(started[task.Origin], task)
	}
	waits := lifetime.Filter(f.All(flow.Wait), (*flow.Node).Blocks)
	slices.Reverse(waits) // the last is the likeliest to follow a start

	latest := map[*flow.Value]int{}
	for _, start := range lifetime.Filter(f.Nodes, lifetime.Is(flow.Spawn, flow.Send, flow.Put)) {
		for _, ctx := range contextsTaken(start, started[start]) {
			need := needsLater(start, started[start], ctx)
			if need == nil || lifetime.Any(waits, func(wait *flow.Node) bool { return mayAwait(wait, start) }) {
				continue
			}
			if i, found := latest[ctx]; found {
				unawaited[i].next = start
			}
			latest[ctx] = len(unawaited)
			unawaited = append(unawaited, handedWork{start: start, need: need, ctx: ctx})
		}
	}
	return unawaited
}

func mayAwait(wait, start *flow.Node) bool {
	sharesLoop := wait.Loop != nil && wait.Loop.Contains(start)
	return wait.Task == start.Task && (sharesLoop || start.Precedes(wait))
}

// contextsTaken returns the contexts, made by start's task, that may end what it sends or its tasks use.
func contextsTaken(start *flow.Node, tasks []*flow.Task) (contexts []*flow.Value) {
	var taken []*flow.Value
	if start.Op == flow.Send {
		taken = slices.Clone(start.Val.Held())
	}
	for _, task := range tasks {
		for _, n := range lifetime.Nodes(task) {
			if taken = append(taken, lifetime.Uses(n)...); n.Op == flow.Recv {
				taken = append(taken, n.Obj)
			}
		}
	}
	for _, v := range taken {
		for _, ctx := range lifetime.Lineage(v) {
			isMadeHere := ctx.Kind == flow.Derived && ctx.Node.Task == start.Task
			if isMadeHere && !slices.Contains(contexts, ctx) {
				contexts = append(contexts, ctx)
			}
		}
	}
	return contexts
}

// needsLater returns the event at which what start begins or queues needs ctx to do its job, or nil.
func needsLater(start *flow.Node, tasks []*flow.Task, ctx *flow.Value) *flow.Node {
	isQueued := start.Op == flow.Send || start.Op == flow.Put && start.Home() != ""
	for _, task := range tasks {
		runsLater := isQueued || task.Mode == flow.Goroutine || task.Mode == flow.AfterTimer
		if need := firstNeed(task, ctx); runsLater && need != nil {
			return need
		}
	}
	if start.Op == flow.Send && start.Val.Kind != flow.Func && start.Val.Holds(ctx) {
		return start
	}
	return nil
}

// firstNeed returns the event at which a task needs ctx, or nil if it does not or the end of ctx is its signal to stop.
func firstNeed(task *flow.Task, ctx *flow.Value) *flow.Node {
	stopsWithIt := lifetime.Any(task.Nodes, func(n *flow.Node) bool {
		return n.Frame == task.Frame() && n.Context() != nil && lifetime.Descends(n.Context(), ctx)
	})
	if feed := lifetime.First(task.Nodes, func(n *flow.Node) bool { return awaitsFeed(n, ctx) }); feed != nil && !stopsWithIt {
		return feed
	}
	need := lifetime.First(lifetime.Nodes(task), func(n *flow.Node) bool { return lifetime.Watches(n, ctx) && isStepOfJob(n) })
	if need == nil || !isInEndlessLoop(need) || !need.Loop.Head.Local() {
		return need // a library's loop is one call, as far as its user can tell
	}
	// An endless loop is meant to be stopped, but not one on a ticker by a timeout that it never looks at.
	keepsSchedule := lifetime.Above(need, (*flow.Node).Periodic) != nil
	if keepsSchedule && lifetime.Limit(ctx) != nil && !stopsWithIt {
		return need
	}
	return nil
}

// awaitsFeed reports whether n receives from a channel that a call fills for only as long as ctx lasts.
func awaitsFeed(n *flow.Node, ctx *flow.Value) bool {
	takesValue := n.Op == flow.Recv && n.Flags&sketch.Unused == 0
	return takesValue && n.Obj.Kind == flow.Result && slices.Contains(lifetime.CertainLineage(n.Obj), ctx)
}

// isStepOfJob reports whether n is work, or a pause on the way to some.
func isStepOfJob(n *flow.Node) bool {
	if n.Op == flow.Recv {
		return lifetime.Pauses(n.Wait) && !isInEndlessLoop(n)
	}
	return lifetime.Works(n) && !lifetime.GetsValue(n)
}

func isInEndlessLoop(n *flow.Node) bool { return n.Loop != nil && !n.Loop.Counted }
