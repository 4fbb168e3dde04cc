package passes

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// checkReplies reports a wait, with no other way out, for a reply from a task that may never run.
func (c *checker) checkReplies() {
	for arm := range c.bareReceives() {
		if !c.checkRefusedReply(arm) {
			c.checkQueuedReply(arm)
			c.checkSkippedReply(arm)
		}
	}
}

func (c *checker) checkRefusedReply(arm *flow.Node) bool {
	events, all := lifetime.Peers(c.Graph, arm.Obj)
	replies := lifetime.Filter(events, func(n *flow.Node) bool { return lifetime.Answers(n, arm) })
	if !all || len(replies) == 0 || arm.Loop != nil {
		return false
	}
	task := replies[0].Task
	if anyOf(replies, func(n *flow.Node) bool { return n.Task != task || n.Task.Parent() != arm.Task }) {
		return false
	}
	refusal := lifetime.First(arm.Task.Nodes, func(n *flow.Node) bool {
		givesUp := n.Op == flow.Default || n.Wait != nil && (lifetime.Stops(n) || n.Timed())
		calleeDecides := n.Op == flow.Assume && !n.Frame.Own
		if !givesUp && !calleeDecides || !lifetime.Branches(n) || n.Loop != nil {
			return false
		}
		// The start of the task lies on another branch of the same choice.
		return n.Prev[0].Precedes(task.Origin) && !n.Precedes(task.Origin) && n != task.Origin && !task.Origin.Precedes(n)
	})
	mayStart := func(n *flow.Node) bool {
		return lifetime.HandsOver(n, task) || n.Wait != nil && n.Wait != refusal.Wait && n != arm && n.Wait.Blocks()
	}
	if refusal == nil || !flow.Own(refusal, arm) || flow.From(refusal).Reach(arm, at(mayStart)) == nil {
		return false
	}
	c.reportRefusedReply(arm, refusal, replies[0])
	return true
}

func (c *checker) reportRefusedReply(arm, refusal, answer *flow.Node) {
	c.report(arm.Pos(), "the task that answers %s may never start, and then this wait never ends", c.subject(arm, "the channel")).
		step(refusal, "this way, the task does not run").step(answer, "only the task answers").
		step(arm, "so this blocks for ever").
		advise("do not wait if the task was refused").strictIf(c.InTest)
}

// mayDeliver returns a function that picks the events that answer an arm, or hand its channel to something that may.
func mayDeliver(arm *flow.Node) func(*flow.Node) bool {
	return func(n *flow.Node) bool {
		return lifetime.Signals(n, arm) || (lifetime.Releases(n) || n.Op == flow.Spawn) && n.Carries(arm.Obj)
	}
}

func (c *checker) checkQueuedReply(arm *flow.Node) {
	send := lifetime.First(c.All(flow.Send), func(n *flow.Node) bool {
		return n.Task == arm.Task && n.Precedes(arm) && n.Val.Holds(arm.Obj)
	})
	if send == nil || !flow.Own(send, arm) {
		return
	}
	q, ok := c.queueAt(send)
	if !ok {
		return
	}
	if refusal := lifetime.First(send.Wait.Arms, refuses); refusal != nil && flow.From(refusal).Reach(arm, at(mayDeliver(arm))) != nil {
		c.reportRefusedReply(arm, refusal, q.workers[0])
		return
	}
	if exit := q.stranding(); exit != nil {
		c.report(arm.Site(), "the request can be left in the queue when its worker stops, and then this wait never ends").
			step(send, "the request waits in the buffer").step(exit.Nodes()[0], "the worker can stop without taking it").
			step(arm, "so this blocks for ever").
			advise("also wait for the signal that stops the worker").about(exit.Nodes()[0].Pos()).strictIf(c.InTest || endsWithService(exit.Nodes()[0]))
		return
	}
	replies := func(n *flow.Node) bool { return lifetime.Answers(n, arm) && n.Obj.Matches(arm.Obj) }
	if fork := q.skipping(replies); fork != nil {
		c.report(fork.Pos(), "the worker skips this request without answering, so its sender waits for ever").
			step(send, "the request is queued").step(fork, "this way, the worker passes over it").
			step(arm, "so this blocks for ever").
			advise("answer skipped requests too").about(arm.Pos()).strictIf(c.InTest)
	}
}

// endsWithService reports whether a worker stops on a context that its package is given and never ends, and so most likely with the process.
func endsWithService(stop *flow.Node) bool {
	return stop.Context() != nil && !lifetime.SeenToEnd(stop.Graph(), stop.Context())
}

// checkSkippedReply reports a wait for one reply from each of some goroutines, which can fail and leave without it.
func (c *checker) checkSkippedReply(arm *flow.Node) {
	events, all := lifetime.Peers(c.Graph, arm.Obj)
	replies := lifetime.Filter(events, func(n *flow.Node) bool { return lifetime.Answers(n, arm) })
	if !all || len(replies) == 0 || arm.Loop != nil && !arm.Loop.Counted || arm.Flags&sketch.Ranged != 0 {
		return
	}
	task := replies[0].Task
	isReply := func(n *flow.Node) bool {
		return n.Op == flow.Send && n.Task == task && lifetime.Alone(n) && n.Frame.Own
	}
	if task.Mode != flow.Goroutine || task.Parent() != arm.Task || lifetime.HasNewsFirst(arm, task) || anyOf(replies, func(n *flow.Node) bool { return !isReply(n) }) {
		return
	}
	failure := flow.From(task.Entry).Search(func(p *flow.Path) bool {
		return p.AssumesFailure() && p.Frame.Own && p.Search(lifetime.IsExit, at(lifetime.Acts)) != nil
	}, nodeIn(replies...))
	if failure == nil {
		return
	}
	exit := failure.Search(lifetime.IsExit, at(lifetime.Acts))
	c.report(outcome(exit).Pos(), "the task can end here without answering, so the wait for %s never ends", c.subject(arm, "the channel")).
		step(failure.Node, "after this failure").step(outcome(exit), "the task can leave with no answer").step(arm, "so this blocks for ever").
		advise("answer on every exit, with the error if there is one").about(arm.Pos()).strictIf(c.InTest)
}
