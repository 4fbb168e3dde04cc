package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func init() { unported["stucksend"] = checkStuckSendRule }

// checkStuckSendRule reports a goroutine that blocks for ever on a waiter that has left.
func checkStuckSendRule(c *checker) {
	exchanges := lifetime.Filter(c.Nodes, func(n *flow.Node) bool {
		return (n.Op == flow.Recv || n.Op == flow.Send) && n.Obj.Kind == flow.Channel
	})
	for _, expiry := range c.departures() {
		canLeave := expiry.Wait.Blocks() || expiry.Loop != nil && lifetime.AnyBelow(expiry, (*flow.Node).Ends)
		if !canLeave || !expiry.Task.Frame().Own || c.endsProcess(expiry.Task) {
			continue
		}
		var seen []*flow.Value
		for _, own := range exchanges {
			if own.Task != expiry.Task || !own.Obj.Before(expiry) || slices.Contains(seen, own.Obj) || own.Loop == nil && own.ID < expiry.Wait.ID {
				continue
			}
			if own.Wait == expiry.Wait || (expiry.Wait.Precedes(own) || own.Loop != nil && own.Loop.Contains(expiry)) && lifetime.Near(expiry) {
				seen = append(seen, own.Obj)
				departure{c, expiry, own}.check()
			}
		}
		if expiry.Task.Mode != flow.Main || !expiry.Wait.Blocks() || expiry.Loop != nil {
			continue
		}
		for _, own := range expiry.Wait.Arms {
			if own.Op == flow.Recv && own.Obj.Kind == flow.Content && own.Frame.Own {
				departure{c, expiry, own}.checkFuture()
			}
		}
	}
}

// A departure is a waiter that can leave at an expiry, and its use of a channel that it made.
type departure struct {
	*checker
	expiry, own *flow.Node
}

func (d departure) check() {
	ch := d.own.Obj
	inEarlierPass := d.own.Wait != d.expiry.Wait && d.expiry.Loop != nil && d.expiry.Loop.Renews(ch) && !d.expiry.Precedes(d.own)
	if inEarlierPass {
		return
	}
	if ch.Before(d.expiry.Task.Entry) && (d.expiry.Task.Mode != flow.Goroutine || d.own.Op == flow.Send) {
		return
	}
	if len(ch.Homes()) > 0 && anyOf(d.All(flow.Share), func(once *flow.Node) bool { return !ch.Before(once) && ch.Before(d.Nodes[once.Until]) }) {
		return // it is made once, and kept for later calls too
	}
	inOneCallee := !ch.Frame.Own && !d.expiry.Frame.Own && ch.Frame.Entered() == d.expiry.Frame.Entered()
	if inOneCallee && !slices.ContainsFunc(d.Tasks[1:], (*flow.Task).RunsOwnCode) {
		return
	}
	events, all := lifetime.Peers(d.Graph, ch)
	blocked := lifetime.Filter(events, d.canBlock)
	if len(blocked) == 0 || anyOf(events, func(n *flow.Node) bool { return d.standsIn(n, blocked[0]) }) {
		return
	}
	stuck := blocked[0]
	local := stuck.Graph() == d.Graph
	if local && (!all || !lifetime.Started(stuck.Task, d.expiry) || !flow.Own(d.expiry, stuck) || lifetime.EndsOnlyAfter(d.expiry.Context(), stuck.Task)) {
		return
	}
	if !local && !d.wasRegistered(ch) {
		return
	}
	if d.own.Op == flow.Send && !stuck.Task.Origin.Dominates(d.expiry) {
		return
	}
	if d.own.Op == flow.Recv && !d.overflows(ch, blocked) {
		return
	}
	tookIt := func(n *flow.Node) bool { return n.Op == flow.Recv && n.Obj == ch }
	if d.own.Op == flow.Recv && lifetime.Above(d.expiry, tookIt) != nil && mostSends(ch, blocked) == 1 {
		return
	}
	usedEarlier := func(n *flow.Node) bool { return n.Task == d.own.Task && n.Precedes(d.expiry) }
	if d.own.Op == flow.Send && anyOf(events, usedEarlier) {
		return
	}
	exit := d.exitWithout(stuck, local)
	if exit == nil || local && !d.reachableAfter(stuck) {
		return
	}
	signals := func(n *flow.Node) bool { return lifetime.Signals(n, stuck) }
	drainsAtLast := func(n *flow.Node) bool {
		return (n.Deferred != nil || n.Op == flow.Recv && n.Wait.Blocks() && len(n.Wait.Arms) == 1 && stuck.Task.Mode == flow.Escaped) && signals(n)
	}
	if lifetime.Bypasses(exit, signals) || anyOf(d.expiry.Following(), drainsAtLast) {
		return
	}
	if stuck.Op == flow.Recv {
		name := d.subject(stuck, "the channel")
		d.report(stuck.Pos(), "the receive from %s blocks for ever once %s, because its sender has left", name, d.cause(d.expiry)).
			step(d.expiry, "the caller stops waiting here").step(outcome(exit), "and leaves without sending").
			step(stuck, "so this goroutine never ends").
			advise("close %s when the caller leaves, or also wait for the context", name).strictIf(d.InTest)
		return
	}
	found := d.reportSend(firstWithoutRoom(ch, blocked), ch).strictIf(d.endsCommand(exit) || sparesStop(stuck))
	if local && lifetime.Unbuffered(ch) && mostSends(ch, blocked) == 1 {
		found.fix("Give the channel a buffer", addBuffer(d.source, ch, stuck))
	}
}

// sparesStop reports whether a goroutine sends its error only if that is not the one for an orderly stop.
func sparesStop(send *flow.Node) bool {
	return lifetime.Above(send, func(n *flow.Node) bool {
		return n.Op == flow.Assume && !n.Holds && n.Obj.Kind == flow.Compare && n.Obj.Args[1].Sentinel() == models.ServerClosed
	}) != nil
}

// standsIn reports whether n is another task's event that can serve stuck in the waiter's place.
func (d departure) standsIn(n, stuck *flow.Node) bool {
	if n.Task == d.own.Task || !lifetime.Answers(n, stuck) {
		return false
	}
	isWaiter := n.Graph() != d.Graph && (lifetime.Runs(d.own.Task, n.Graph().Func) || n.Local() && n.Pos() == d.own.Pos())
	return !isWaiter && !d.startsOnlyAfter(n.Task)
}

// checkFuture reports a goroutine, started here or by a constructor, that sends one result in a field which only this wait takes.
func (d departure) checkFuture() {
	events, all := lifetime.Peers(d.Graph, d.own.Obj)
	if !all || anyOf(events, func(n *flow.Node) bool { return n.Op == flow.Recv && n.Frame.Func != d.own.Frame.Func }) {
		return
	}
	stuck := lifetime.First(events, func(n *flow.Node) bool {
		sendsOnce := n.Op == flow.Send && lifetime.Alone(n) && n.Task.Mode == flow.Goroutine && n.Loop == nil &&
			!lifetime.Shared(n.Task.Origin) // else it serves later calls too
		if n.Graph() == d.Graph {
			return sendsOnce && n.Task.Origin.Dominates(d.expiry) && !lifetime.MayHaveRoom(d.Graph, n.Obj)
		}
		return sendsOnce && lifetime.Unbuffered(n.Obj) && n.Obj.Frame.Own && n.Frame.Remoteness() <= 2 && n.Graph().Tasks[0].Frame().Gives(n.Obj)
	})
	if stuck != nil && d.exitWithout(stuck, false) != nil {
		ch := lifetime.Made(d.Graph, stuck.Obj)[0]
		found := d.reportSend(stuck, ch).strictIf(sparesStop(stuck))
		if stuck.Graph() != d.Graph { // else a later call could take the result that was left
			found.fix("Give the channel a buffer", addBuffer(d.source, ch, stuck))
		}
	}
}

// exitWithout returns a path on which the waiter leaves and the other half of the exchange is not served, or nil.
func (d departure) exitWithout(stuck *flow.Node, local bool) *flow.Path {
	serves := func(n *flow.Node) bool { return lifetime.Answers(n, stuck) && n.Obj.MayBe(d.own.Obj) }
	return flow.From(d.expiry).Search(lifetime.IsExit, func(p *flow.Path) bool {
		goesOnServing := p.Op == flow.Again && p.Loop.Contains(d.own) && p.Loop.Contains(d.expiry) && !p.Loop.Renews(d.own.Obj) && !p.Loop.Counted
		drains := p.Op == flow.Head && !p.Loop.Contains(d.expiry) && anyOf(p.Loop.Nodes(), serves)
		closes := !local && p.Op == flow.Close && p.Obj.MayBe(d.own.Obj) // the sender does not block, whatever else it does
		return goesOnServing || drains || closes || p.Blocks() && anyOf(p.Arms, serves) || p.Op != flow.Recv && serves(p.Node) ||
			p.Started != nil && anyOf(lifetime.Nodes(p.Started), serves) || local && lifetime.Joins(p.Node, stuck.Task)
	})
}

func (d departure) reportSend(stuck *flow.Node, ch *flow.Value) *draft {
	name := d.subject(stuck, "the channel")
	return d.report(stuck.Pos(), "the send on %s blocks for ever once %s, because its receiver has left", name, d.cause(d.expiry)).
		stepAt(ch.Pos, "the channel has no room for a late result").step(d.expiry, "the caller stops waiting here").
		step(stuck, "so nothing takes this").
		advise("give %s room for every result, or send in a select that has a way out", name).about(ch.Pos).
		strictIf(d.InTest || d.endsService())
}

// endsService reports whether the expiry is a bare wait for a context, the end of the program's own, or the only way out of a scheduler's loop.
func (d departure) endsService() bool {
	ctx, loop := d.expiry.Context(), d.expiry.Loop
	schedules := ctx != nil && loop != nil && len(loop.Exits()) == 1 && len(d.expiry.Frame.Func.Results) == 0 &&
		(anyOf(d.expiry.Wait.Arms, (*flow.Node).Timed) || ctx.Kind == flow.Param)
	return schedules || d.expiry.Wait.Blocks() && len(d.expiry.Wait.Arms) == 1 || ctx != nil && ctx.Kind == flow.Content && ctx.Args[0].Kind == flow.Global
}

// canBlock reports whether n is another task's half of the exchange, with no other way out.
func (d departure) canBlock(n *flow.Node) bool {
	if n.Wait == nil || n.Task == d.own.Task || !lifetime.Answers(n, d.own) || !lifetime.Alone(n) {
		return false
	}
	if n.Graph() != d.Graph {
		return n.Op == flow.Send && n.Local() && n.Frame.Own
	}
	if d.own.Task.Under(n.Task) {
		return false
	}
	if n.Task.Mode == flow.Escaped {
		return n.Op == flow.Send && lifetime.Unbuffered(d.own.Obj)
	}
	return n.Task.Mode == flow.Goroutine
}

// wasRegistered reports whether the function under check gave the channel to other functions before it waited.
func (d departure) wasRegistered(ch *flow.Value) bool {
	handOff := lifetime.First(d.own.Task.Nodes, func(n *flow.Node) bool {
		return (n.Op == flow.Send || n.Op == flow.Put) && n.Val.Holds(ch) && n.Precedes(d.expiry)
	})
	return handOff != nil && d.own.Wait == d.expiry.Wait && flow.Own(handOff, d.expiry) && lifetime.Unbuffered(ch)
}

// reachableAfter reports whether the goroutine can come to block although the context has ended.
func (d departure) reachableAfter(stuck *flow.Node) bool {
	if d.own.Op == flow.Recv {
		return true
	}
	// A goroutine that must first hand the waiter something gets no further once the waiter has left.
	return lifetime.Above(stuck, func(n *flow.Node) bool {
		return n.Op == flow.Send && lifetime.Unbuffered(n.Obj) && stuck.Flags&sketch.Ranged == 0
	}) == nil
}

// startsOnlyAfter reports whether a task is started by the waiter on some path after the wait, where a search will meet it.
func (d departure) startsOnlyAfter(task *flow.Task) bool {
	return task.Parent() == d.own.Task && d.expiry.Wait.Dominates(task.Origin)
}
