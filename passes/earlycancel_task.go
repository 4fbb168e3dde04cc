package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// handedWork is the start or queueing of work, and the event at which that needs its context.
type handedWork struct{ start, need *flow.Node }

// unawaitedWork returns the work under ctx after whose hand-off the function waits for nothing.
func (c *checker) unawaitedWork(ctx *flow.Value) (unawaited []handedWork) {
	task := ctx.Node.Task
	for _, start := range slices.Concat(c.All(flow.Spawn), c.All(flow.Send), c.All(flow.Put)) {
		if start.Task != task || start.ID < ctx.Node.ID {
			continue
		}
		need := c.needsLater(start, ctx)
		if need != nil && !anyOf(c.All(flow.Wait), func(w *flow.Node) bool {
			return w.Task == task && w.Blocks() && (start.Precedes(w) || w.Loop != nil && w.Loop.Contains(start))
		}) {
			unawaited = append(unawaited, handedWork{start, need})
		}
	}
	return unawaited
}

// cancelsTask reports work that the function starts or queues, and cancels on its way out.
func (c *checker) cancelsTask(cancel *flow.Node, ctx *flow.Value, unawaited []handedWork) bool {
	for _, work := range unawaited {
		start, need := work.start, work.need
		cut := flow.From(start).Reach(cancel, func(p *flow.Path) bool {
			answers := p.Op == flow.Call && slices.ContainsFunc(p.Args, func(v *flow.Value) bool { return v.Class == sketch.Response })
			fails := p.AssumesFailure()
			// Other work may be what the task is a side line of, unless its context was cut loose in order to last.
			return lifetime.Works(p.Node) && !answers && (!lifetime.Detached(ctx) || lifetime.MayWatch(p.Node, ctx)) || fails || p.Op == flow.Default
		})
		if cut == nil || cut.Search(lifetime.IsExit, func(p *flow.Path) bool { return p.Ends() && lifetime.Failed(p) }) == nil {
			continue
		}
		if !cancel.Frame.Own && cancel.Deferred == nil {
			continue
		}
		found := c.report(cancel.Site(), "%s is cancelled as the function returns, while work that it has only just handed off still needs it", c.contextName(ctx)).
			step(start, "the work is handed off here").step(cancel, "its context is cancelled without waiting").
			step(need, "so this fails").
			advise("let the work call the cancel function when it is done").about(ctx.Node.Site()).strictIf(c.InTest)
		if need.Loop != nil {
			found.about(c.loopPos(need.Loop))
		}
		return true
	}
	return false
}

// needsLater returns the event at which what n starts or queues needs ctx to do its job, or nil.
func (c *checker) needsLater(n *flow.Node, ctx *flow.Value) *flow.Node {
	queued := n.Op == flow.Send || n.Home() != "" && n.Op == flow.Put
	for _, task := range c.Tasks {
		if task.Origin != n || task.Mode != flow.Goroutine && task.Mode != flow.AfterTimer && !queued {
			continue
		}
		if feed := lifetime.First(task.Nodes, func(m *flow.Node) bool { return awaitsFeed(m, ctx) }); feed != nil && !watchesEnd(task, ctx) {
			return feed
		}
		need := lifetime.First(lifetime.Nodes(task), func(m *flow.Node) bool {
			if !lifetime.Watches(m, ctx) {
				return false
			}
			if m.Op == flow.Recv {
				return lifetime.Pauses(m.Wait) && (m.Loop == nil || m.Loop.Counted)
			}
			return m.Op == flow.Call && lifetime.Works(m) && !lifetime.GetsValue(m)
		})
		if need != nil && (need.Loop == nil || need.Loop.Counted || keepsSchedule(need) && lifetime.Limit(ctx) != nil && !watchesEnd(task, ctx)) {
			return need
		}
	}
	if n.Op == flow.Send && n.Val.Kind != flow.Func && n.Val.Holds(ctx) {
		return n
	}
	return nil
}

// awaitsFeed reports whether n receives from a channel that a call fills for only as long as ctx lasts.
func awaitsFeed(n *flow.Node, ctx *flow.Value) bool {
	return n.Op == flow.Recv && n.Obj.Kind == flow.Result && n.Flags&sketch.Unused == 0 && slices.Contains(lifetime.CertainLineage(n.Obj), ctx)
}

// watchesEnd reports whether a task waits for the end of ctx, which may then be its signal to stop.
func watchesEnd(task *flow.Task, ctx *flow.Value) bool {
	return anyOf(task.Nodes, func(n *flow.Node) bool {
		return n.Frame == task.Frame() && n.Context() != nil && lifetime.Descends(n.Context(), ctx)
	})
}

// keepsSchedule reports whether n is done at each tick of a ticker.
func keepsSchedule(n *flow.Node) bool { return lifetime.Above(n, (*flow.Node).Periodic) != nil }
