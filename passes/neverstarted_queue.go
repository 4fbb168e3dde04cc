package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/lifetime"
	"github.com/cancellint/cancellint/internal/sketch"
)

// A queue is a channel, and the receives by which workers anywhere in the package take from it.
type queue struct {
	send    *flow.Node
	workers []*flow.Node
}

// queueAt returns the queue that a send feeds, if all its workers are in sight.
func (c *checker) queueAt(send *flow.Node) (q queue, ok bool) {
	events, all := lifetime.Peers(c.Graph, send.Obj)
	q = queue{send, lifetime.Filter(events, func(n *flow.Node) bool { return n.Op == flow.Recv && n.Task != send.Task })}
	return q, all && len(q.workers) > 0
}

// stranding returns a path on which a worker stops and nobody takes what is still queued, or nil.
func (q queue) stranding() *flow.Path {
	made := lifetime.Made(q.send.Graph(), q.send.Obj)
	if len(made) == 0 || slices.ContainsFunc(made, lifetime.Unbuffered) {
		return nil
	}
	var stranded *flow.Path
	for _, worker := range q.workers {
		stop := lifetime.First(worker.Wait.Arms, func(arm *flow.Node) bool { return arm != worker && lifetime.Stops(arm) })
		if stop == nil || !worker.Wait.Blocks() || worker.Loop == nil {
			return nil // it drains the queue, or takes from it until it is closed
		}
		exit := flow.From(stop).Search(lifetime.IsExit, func(p *flow.Path) bool { return p.Node == worker.Wait })
		if exit == nil {
			return nil
		}
		if stranded == nil {
			stranded = exit
		}
	}
	return stranded
}

// skipping returns a path on which a worker takes an item and goes on without settling it, or nil.
func (q queue) skipping(settles func(*flow.Node) bool) (fork *flow.Node) {
	for _, worker := range q.workers {
		cleanups := lifetime.Filter(worker.Task.Nodes, func(n *flow.Node) bool { return worker.Precedes(n) && settles(n) })
		if len(cleanups) == 0 || worker.Loop == nil {
			continue
		}
		skip := flow.From(worker).Search(func(p *flow.Path) bool { return p.Op == flow.Again && p.Loop.Contains(worker) }, func(p *flow.Path) bool {
			passesOn := (lifetime.Releases(p.Node) && !lifetime.Reports(p.Node) || p.Op == flow.Spawn) && p.Carries(worker.Val)
			empty := p.Op == flow.Assume && !p.Holds && (p.Obj.Kind == flow.Found || p.Obj == worker.Val)
			return settles(p.Node) || passesOn || empty || p.Op == flow.Wait && anyOf(p.Arms, settles) || p.Op == flow.Call && (p.CalleeHas(sketch.Active) || p.Name == "" && p.Obj.DependsOn(worker.Val.MayBe))
		})
		if skip == nil {
			continue
		}
		fork = lifetime.First(skip.Nodes(), func(n *flow.Node) bool { return !anyOf(cleanups, n.Precedes) })
		if fork != nil && lifetime.Branches(fork) && fork.Local() && (fork.Op != flow.Assume || fork.Obj.Class == sketch.Error) {
			return fork
		}
	}
	return nil
}

// checkQueued follows a claim that a worker gives back for each item that it takes from a queue.
func (c *checker) checkQueued(claim lifetime.Claim) {
	if len(c.All(flow.Send)) == 0 || claim.Kind == lifetime.Lock || claim.Kind == lifetime.Resource || !claim.Task.Frame().Own {
		return
	}
	for _, send := range c.All(flow.Send) {
		if send == claim.Node || !lifetime.Near(send) || lifetime.IsNudge(send) && send.Val.Kind == flow.Zero || send.Task != claim.Task || !claim.Precedes(send) || send.Loop != claim.Loop || !flow.Own(claim.Node, send) {
			continue
		}
		q, ok := c.queueAt(send)
		if !ok {
			continue
		}
		cleanup := q.cleanup(claim)
		if cleanup == nil || anyOf(claim.Task.Nodes, func(n *flow.Node) bool { return claim.GivenBack(n) && send.Precedes(n) && send.Dominates(n) }) {
			continue
		}
		sends := func(n *flow.Node) bool { return n.Op == flow.Send && n.Obj.MayBe(send.Obj) }
		leak := flow.From(claim.Node).Search(func(p *flow.Path) bool { return p.Op == flow.Exit || p.Node == claim.Node }, func(p *flow.Path) bool {
			return sends(p.Node) || c.mayGiveBack(claim, p.Node) || p.Op == flow.Spawn || p.Op == flow.Call && p.CalleeHas(sketch.Active)
		})
		if leak != nil && leak.Passes(refuses) && c.missed(claim, leak) && c.reportLeak(claim, leak, cleanup, sends) {
			return
		}
		if fork := q.skipping(func(n *flow.Node) bool { return claim.GivenBack(n) || startsCleanup(claim, n) }); fork != nil {
			c.report(fork.Pos(), "the worker skips this item without its cleanup, so %s %s", c.claimed(claim), consequence(claim)).
				step(claim.Node, "taken here").step(send, "the item is queued").step(fork, "this way, the worker passes over it").step(cleanup, "and never gets here").
				advise("give it back for skipped items too").about(claim.Site()).strictIf(c.InTest)
			return
		}
		if exit := q.stranding(); exit != nil && claim.Kind == lifetime.Count && c.joinedBlindly(claim, exit) {
			c.report(outcome(exit).Pos(), "the worker stops with items still queued, so %s %s", c.claimed(claim), consequence(claim)).
				step(claim.Node, "taken here").step(send, "the item waits in the buffer").step(exit.Nodes()[0], "the worker can stop first").step(cleanup, "and only it gives the count back").
				advise("drain the queue when the worker stops").about(claim.Site()).strictIf(c.InTest)
			return
		}
	}
}

// refuses reports whether n is a way out of a send.
func refuses(n *flow.Node) bool {
	return n.Wait != nil && n.Op != flow.Send && anyOf(n.Wait.Arms, lifetime.Is(flow.Send))
}

// cleanup returns the event by which a worker gives back a claim for each item, or nil.
func (q queue) cleanup(claim lifetime.Claim) *flow.Node {
	for _, worker := range q.workers {
		for _, n := range lifetime.Nodes(worker.Task) {
			if claim.GivenBack(n) && worker.Dominates(n) && worker.Loop != nil && (n.Task != worker.Task || worker.Loop.Contains(n)) && lifetime.Above(n, claim.Retaken) == nil {
				return n
			}
		}
	}
	return nil
}

// startsCleanup reports whether n starts a task that gives the claim back.
func startsCleanup(claim lifetime.Claim, n *flow.Node) bool {
	return n.Started != nil && anyOf(lifetime.Nodes(n.Started), claim.GivenBack)
}

// joinedBlindly reports whether something waits for a count that a stopped worker has left up.
func (c *checker) joinedBlindly(claim lifetime.Claim, stop *flow.Path) bool {
	events, _ := lifetime.Peers(c.Graph, claim.On)
	return anyOf(events, func(n *flow.Node) bool { return n.Op == flow.Join }) && !stop.Passes(func(n *flow.Node) bool { return n.Op == flow.Call && n.CalleeHas(sketch.Active) })
}

// checkReplies reports a wait, with no other way out, for a reply from a task that may never run.
func (c *checker) checkReplies() {
	for _, arm := range c.All(flow.Recv) {
		if arm.Obj.Kind != flow.Channel || !arm.Task.Frame().Own || !lifetime.Alone(arm) || !holdsUpCaller(arm.Task) {
			continue
		}
		if !c.checkRefusedReply(arm) {
			c.checkQueuedReply(arm)
		}
	}
}

func (c *checker) checkRefusedReply(arm *flow.Node) bool {
	events, all := lifetime.Peers(c.Graph, arm.Obj)
	replies := lifetime.Filter(events, func(n *flow.Node) bool { return lifetime.Answers(n, arm) })
	if !all || len(replies) == 0 || arm.Loop != nil || anyOf(replies, func(n *flow.Node) bool { return n.Task != replies[0].Task || n.Task.Parent() != arm.Task }) {
		return false
	}
	task := replies[0].Task
	refusal := lifetime.First(arm.Task.Nodes, func(n *flow.Node) bool {
		refuses := n.Op == flow.Default || n.Wait != nil && lifetime.Stops(n) || n.Wait != nil && n.Timed() || n.Op == flow.Assume && !n.Frame.Own
		return refuses && lifetime.Branches(n) && n.Loop == nil && n.Prev[0].Precedes(task.Origin) && !n.Precedes(task.Origin) && n != task.Origin && !task.Origin.Precedes(n)
	})
	if refusal == nil || !flow.Own(refusal, arm) || flow.From(refusal).Reach(arm, at(func(n *flow.Node) bool { return lifetime.HandsOver(n, task) })) == nil {
		return false
	}
	c.report(arm.Pos(), "the task that answers %s may never start, and then this wait never ends", c.subject(arm, "the channel")).
		step(refusal, "this way, the task does not run").step(replies[0], "only the task answers").step(arm, "so this blocks for ever").
		advise("do not wait if the task was refused").strictIf(c.InTest)
	return true
}

func (c *checker) checkQueuedReply(arm *flow.Node) {
	send := lifetime.First(c.All(flow.Send), func(n *flow.Node) bool { return n.Task == arm.Task && n.Precedes(arm) && n.Val.Holds(arm.Obj) })
	if send == nil || !flow.Own(send, arm) {
		return
	}
	q, ok := c.queueAt(send)
	if !ok {
		return
	}
	if exit := q.stranding(); exit != nil {
		c.report(arm.Site(), "the request can be left in the queue when its worker stops, and then this wait never ends").
			step(send, "the request waits in the buffer").step(exit.Nodes()[0], "the worker can stop without taking it").step(arm, "so this blocks for ever").
			advise("also wait for the signal that stops the worker").about(exit.Nodes()[0].Pos()).strictIf(c.InTest)
		return
	}
	replies := func(n *flow.Node) bool { return lifetime.Answers(n, arm) && n.Obj.Matches(arm.Obj) }
	if fork := q.skipping(replies); fork != nil {
		c.report(fork.Pos(), "the worker skips this request without answering, so its sender waits for ever").
			step(send, "the request is queued").step(fork, "this way, the worker passes over it").step(arm, "so this blocks for ever").
			advise("answer skipped requests too").about(arm.Pos()).strictIf(c.InTest)
	}
}
