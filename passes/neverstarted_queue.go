package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A queue is a channel, and the receives by which workers anywhere in the package take from it.
type queue struct {
	send    *flow.Node
	workers []*flow.Node
}

// queueAt returns the queue that a send feeds, if all its workers are in sight.
func (c *checker) queueAt(send *flow.Node) (q queue, ok bool) {
	type question struct {
		on   *flow.Value
		task *flow.Task
	}
	workers := flow.Remember(c.Graph, question{send.Obj, send.Task}, func() []*flow.Node {
		events, all := lifetime.Peers(c.Graph, send.Obj)
		workers := lifetime.Filter(events, func(n *flow.Node) bool { return n.Op == flow.Recv && n.Task != send.Task })
		if !all || !anyOf(workers, func(n *flow.Node) bool { return n.Loop != nil }) {
			return nil
		}
		return workers
	})
	return queue{send, workers}, len(workers) > 0
}

// queueings returns the sends by which the function puts an item in a queue.
func (c *checker) queueings() []*flow.Node {
	type question struct{}
	return flow.Remember(c.Graph, question{}, func() []*flow.Node {
		return lifetime.Filter(c.All(flow.Send), func(send *flow.Node) bool {
			if !lifetime.Near(send) || lifetime.IsNudge(send) && lifetime.IsToken(send.Val) {
				return false
			}
			_, ok := c.queueAt(send)
			return ok
		})
	})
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

// skipping returns the branch at which a worker that has taken an item goes on without settling it, or nil.
func (q queue) skipping(settles func(*flow.Node) bool) (fork *flow.Node) {
	for _, worker := range q.workers {
		cleanups := lifetime.Filter(worker.Task.Nodes, func(n *flow.Node) bool { return worker.Precedes(n) && settles(n) })
		if len(cleanups) == 0 || worker.Loop == nil {
			continue
		}
		repeats := func(p *flow.Path) bool { return p.Op == flow.Again && p.Loop.Contains(worker) }
		skip := flow.From(worker).Search(repeats, func(p *flow.Path) bool {
			passesOn := (lifetime.Releases(p.Node) && !lifetime.Reports(p.Node) || p.Op == flow.Spawn) && p.Carries(worker.Val)
			empty := p.Op == flow.Assume && !p.Holds && (p.Obj.Kind == flow.Found || p.Obj == worker.Val)
			if settles(p.Node) || passesOn || empty {
				return true
			}
			if p.Op == flow.Call && p.Model.Effect == models.None {
				return p.CalleeHas(sketch.Active) || p.Name == "" && p.Obj != nil && p.Obj.DependsOn(worker.Val.MayBe)
			}
			return p.Op == flow.Wait && anyOf(p.Arms, settles)
		})
		if skip == nil {
			continue
		}
		fork = forkFrom(skip.Nodes(), cleanups)
		if fork == nil || !lifetime.Branches(fork) || !fork.Local() && fork.Context() == nil {
			continue
		}
		if fork.Op != flow.Assume || fork.Obj.Class == sketch.Error || fork.Obj.DependsOn(lifetime.ReadsClock) {
			return fork
		}
	}
	return nil
}

// checkQueued follows a claim that a worker gives back for each item that it takes from a queue.
func (c *checker) checkQueued(claim lifetime.Claim) {
	if claim.Kind == lifetime.Lock || claim.Kind == lifetime.Resource || !claim.Task.Frame().Own {
		return
	}
	for _, send := range c.queueings() {
		if claim.Kind == lifetime.Entry && (lifetime.IsToken(send.Val) || send.Obj.MayBe(claim.Val) || claim.Val.Holds(send.Obj)) {
			continue // the registry is the queue, or a list of queues
		}
		inBulk := claim.Kind == lifetime.Count && send.Loop != nil && send.Loop.Outer == claim.Loop && send.Loop.Bound == claim.Val
		followsClaim := send != claim.Node && send.Task == claim.Task && (send.Loop == claim.Loop || inBulk) && claim.Precedes(send)
		if !followsClaim || !flow.Own(claim.Node, send) {
			continue
		}
		q, _ := c.queueAt(send)
		cleanup := q.cleanup(claim)
		givesBackAfter := func(n *flow.Node) bool { return claim.GivenBack(n) && send.Precedes(n) && send.Dominates(n) }
		if cleanup == nil || anyOf(claim.Task.Nodes, givesBackAfter) {
			continue
		}
		sends := func(n *flow.Node) bool { return n.Op == flow.Send && n.Obj.MayBe(send.Obj) }
		shows := func(p *flow.Path) bool { return p.Op == flow.Exit || p.Node == claim.Node }
		leak := flow.From(claim.Node).Search(shows, func(p *flow.Path) bool {
			delegates := p.Op == flow.Spawn || p.Op == flow.Call && p.CalleeHas(sketch.Active)
			return sends(p.Node) || c.mayGiveBack(claim, p.Node) || delegates
		})
		if leak != nil && !inBulk && (leak.Passes(refuses) || claim.Kind != lifetime.Entry && failsOnTheWay(leak)) && c.missed(claim, leak) && c.reportLeak(claim, leak, cleanup, sends) {
			return
		}
		if fork := q.skipping(func(n *flow.Node) bool { return claim.GivenBack(n) || startsCleanup(claim, n) }); fork != nil {
			c.report(fork.Pos(), "the worker skips this item without its cleanup, so %s %s", c.claimed(claim), consequence(claim)).
				step(claim.Node, "taken here").step(send, "the item is queued").
				step(fork, "this way, the worker passes over it").step(cleanup, "and never gets here").
				advise("give it back for skipped items too").about(claim.Site()).strictIf(c.InTest)
			return
		}
		if exit := q.stranding(); exit != nil && claim.Kind == lifetime.Count && c.joinedBlindly(claim, exit) {
			c.report(outcome(exit).Pos(), "the worker stops with items still queued, so %s %s", c.claimed(claim), consequence(claim)).
				step(claim.Node, "taken here").step(send, "the item waits in the buffer").
				step(exit.Nodes()[0], "the worker can stop first").step(cleanup, "and only it gives the count back").
				advise("drain the queue when the worker stops").about(claim.Site()).strictIf(c.InTest)
			return
		}
	}
}

// passedOver reports cleanup in a queued function that the worker does not call once its context has ended.
func (h handOff) passedOver() bool {
	send := h.carriers[0].Origin
	mayEnd := func(v *flow.Value) bool {
		return v.Class == sketch.Context && lifetime.CanEnd(v) && send.Val.Exposes(v)
	}
	if send.Op != flow.Send || !flow.Own(h.claim.Node, send) || !h.isAwaited() {
		return false
	}
	q, _ := h.queueAt(send)
	fork := q.skipping(func(n *flow.Node) bool {
		tookIt := func(worker *flow.Node) bool { return n.Obj.DependsOn(worker.Val.MayBe) }
		return n.Op == flow.Call && n.Obj != nil && anyOf(q.workers, tookIt) || h.claim.GivenBack(n)
	})
	var limit string
	switch {
	case fork == nil:
		return false
	case fork.Context() != nil && slices.ContainsFunc(send.Val.Held(), mayEnd):
		limit = "context"
	case fork.Op == flow.Assume && fork.Obj.DependsOn(lifetime.ReadsClock):
		limit = "time"
	default:
		return false
	}
	h.report(send.Site(), "the worker skips a task whose %s ends while it is queued, and then %s %s", limit, h.claimed(h.claim), consequence(h.claim)).
		step(h.claim.Node, "taken here").step(send, "the task is queued").step(fork, "this way, the worker passes over it").
		step(h.claim.Returns(h.carriers[0])[0], "and only the task gives it back").
		advise("let the task itself check its %s, after it has deferred the cleanup", limit).about(h.claim.Site()).strictIf(h.InTest)
	return true
}

// refuses reports whether n is a way out of a send.
func refuses(n *flow.Node) bool {
	return n.Wait != nil && n.Op != flow.Send && anyOf(n.Wait.Arms, lifetime.Is(flow.Send))
}

// failsOnTheWay reports whether a path gives up on the error of some step.
func failsOnTheWay(p *flow.Path) bool {
	return lifetime.LeavesFailing(p) && p.Passes((*flow.Node).AssumesFailure)
}

// cleanup returns the event by which a worker gives back a claim for each item, or nil.
func (q queue) cleanup(claim lifetime.Claim) *flow.Node {
	for _, worker := range q.workers {
		for _, n := range lifetime.Nodes(worker.Task) {
			perItem := worker.Loop != nil && (n.Task != worker.Task || worker.Loop.Contains(n))
			if claim.GivenBack(n) && worker.Dominates(n) && perItem && lifetime.Above(n, claim.Retaken) == nil {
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
	mayDrain := func(n *flow.Node) bool { return n.Op == flow.Call && n.CalleeHas(sketch.Active) }
	return anyOf(events, lifetime.Is(flow.Join)) && !stop.Passes(mayDrain)
}

// checkInvoked follows a claim that is given back by the one function of a library's pool, which can refuse the item.
func (c *checker) checkInvoked(claim lifetime.Claim) {
	invokes := func(n *flow.Node) bool { return n.Op == flow.Spawn && n.Model.Has(models.Feeds) }
	invocation := lifetime.First(c.All(flow.Spawn), invokes)
	if invocation == nil || !claim.Precedes(invocation) || claim.Kind > lifetime.Count || len(claim.On.Homes()) == 0 {
		return
	}
	cleanup := lifetime.First(c.eventsAndCallers(claim.On.Homes()[0], claim.GivenBack), func(n *flow.Node) bool {
		return n.Task.Mode == flow.Escaped && n.Task.Origin.Model.Has(models.Feeds)
	})
	shows := func(p *flow.Path) bool { return p.Op == flow.Exit || p.Node == claim.Node }
	settles := func(p *flow.Path) bool { return invokes(p.Node) || c.mayGiveBack(claim, p.Node) }
	if cleanup != nil && flow.From(invocation.Wait.Arms[1]).Search(shows, settles) != nil {
		c.report(invocation.Site(), "when the pool refuses the item, %s %s", c.claimed(claim), consequence(claim)).
			step(claim.Node, "taken here").step(invocation, "this can be refused").step(cleanup, "and only the pool's function gives it back").
			advise("give it back if this fails").about(claim.Site()).strictIf(c.InTest)
	}
}
