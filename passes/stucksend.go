package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/lifetime"
	"github.com/cancellint/cancellint/internal/sketch"
)

// stuckSend reports a goroutine that blocks for ever on a waiter that has left.
func stuckSend(c *checker) {
	exchanges := lifetime.Filter(c.Nodes, func(n *flow.Node) bool {
		return (n.Op == flow.Recv || n.Op == flow.Send) && n.Obj.Kind == flow.Channel
	})
	for _, expiry := range c.expiries() {
		canLeave := expiry.Wait.Blocks() || expiry.Loop != nil && lifetime.AnyBelow(expiry, (*flow.Node).Ends)
		if !canLeave || !expiry.Task.Frame().Own || c.endsProcess(expiry.Task) {
			continue
		}
		var seen []*flow.Value
		for _, own := range exchanges {
			if own.Task != expiry.Task || !own.Obj.Before(expiry) || slices.Contains(seen, own.Obj) || own.Loop == nil && own.ID < expiry.Wait.ID {
				continue
			}
			if own.Wait == expiry.Wait || expiry.Wait.Precedes(own) || own.Loop != nil && own.Loop.Contains(expiry) {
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
	inOneCallee := !ch.Frame.Own && !d.expiry.Frame.Own && ch.Frame.Entered() == d.expiry.Frame.Entered()
	if inOneCallee && !slices.ContainsFunc(d.Tasks[1:], d.suppliesWork) {
		return
	}
	events, all := lifetime.Peers(d.Graph, ch)
	blocked := lifetime.Filter(events, d.canBlock)
	if len(blocked) == 0 || anyOf(events, func(n *flow.Node) bool { return d.standsIn(n, blocked[0]) }) {
		return
	}
	stuck := blocked[0]
	local := stuck.Graph() == d.Graph
	if local && (!all || !lifetime.Started(stuck.Task, d.expiry) || !flow.Own(d.expiry, stuck)) {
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
	usedEarlier := func(n *flow.Node) bool { return n.Task == d.own.Task && n.Precedes(d.expiry) }
	if d.own.Op == flow.Send && anyOf(events, usedEarlier) {
		return
	}
	exit := d.exitWithout(stuck, local)
	if exit == nil || local && !d.reachableAfter(stuck) {
		return
	}
	if lifetime.Bypasses(exit, func(n *flow.Node) bool { return lifetime.Signals(n, stuck) }) {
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
	found := d.reportSend(stuck, ch)
	if local && lifetime.Unbuffered(ch) && d.mostSends(ch, blocked) == 1 {
		found.fix("Give the channel a buffer", d.addBuffer(ch))
	}
}

// standsIn reports whether n is another task's event that can serve stuck in the waiter's place.
func (d departure) standsIn(n, stuck *flow.Node) bool {
	if n.Task == d.own.Task || !lifetime.Answers(n, stuck) {
		return false
	}
	isWaiter := n.Graph() != d.Graph && runs(d.own.Task, n.Graph().Func)
	return !isWaiter && !d.startsOnlyAfter(n.Task)
}

// checkFuture reports an object whose constructor starts one goroutine for one result, which only this wait takes.
func (d departure) checkFuture() {
	events, all := lifetime.Peers(d.Graph, d.own.Obj)
	if !all || anyOf(events, func(n *flow.Node) bool { return n.Op == flow.Recv && n.Frame.Func != d.own.Frame.Func }) {
		return
	}
	stuck := lifetime.First(events, func(n *flow.Node) bool {
		sendsOnce := n.Op == flow.Send && lifetime.Alone(n) && n.Task.Mode == flow.Goroutine && n.Loop == nil
		if !sendsOnce || !lifetime.Unbuffered(n.Obj) || n.Graph() == d.Graph {
			return false
		}
		return n.Obj.Frame.Own && n.Frame.Remoteness() <= 1 && n.Graph().Tasks[0].Frame().Gives(n.Obj)
	})
	if stuck != nil && d.exitWithout(stuck, false) != nil {
		d.reportSend(stuck, stuck.Obj).fix("Give the channel a buffer", d.addBuffer(stuck.Obj))
	}
}

// exitWithout returns a path on which the waiter leaves and the other half of the exchange is not served, or nil.
func (d departure) exitWithout(stuck *flow.Node, local bool) *flow.Path {
	serves := func(n *flow.Node) bool { return lifetime.Answers(n, stuck) && n.Obj.MayBe(d.own.Obj) }
	return flow.From(d.expiry).Search(lifetime.IsExit, func(p *flow.Path) bool {
		return p.Blocks() && anyOf(p.Arms, serves) || p.Op != flow.Recv && serves(p.Node) ||
			p.Started != nil && anyOf(lifetime.Nodes(p.Started), serves) || local && lifetime.Joins(p.Node, stuck.Task)
	})
}

func (d departure) reportSend(stuck *flow.Node, ch *flow.Value) *draft {
	name := d.subject(stuck, "the channel")
	return d.report(stuck.Pos(), "the send on %s blocks for ever once %s, because its receiver has left", name, d.cause(d.expiry)).
		stepAt(ch.Pos, "the channel has no room for a late result").step(d.expiry, "the caller stops waiting here").
		step(stuck, "so nothing takes this").
		advise("give %s room for every result, or send in a select that has a way out", name).about(ch.Pos).
		strictIf(d.InTest || d.expiry.Wait.Blocks() && len(d.expiry.Wait.Arms) == 1) // a bare wait for the context is the end of a service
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

// overflows reports whether the sends can outnumber the places in the buffer.
func (d departure) overflows(ch *flow.Value, sends []*flow.Node) bool {
	size, known := lifetime.Capacity(ch)
	if !known || size == 0 {
		return known
	}
	// What a test, or the waiter's own pace, may hold back is not counted.
	sure := lifetime.Filter(sends, func(send *flow.Node) bool {
		origin := send.Task.Origin
		if origin == nil || send.Graph() != d.Graph {
			return false
		}
		inStarter := origin.Frame.Remoteness() == 1 && send.Frame.Func.Name == origin.Frame.Func.Name
		if send.Frame.Remoteness() > 1 && !inStarter {
			return false
		}
		if origin.Loop != nil && (!origin.Loop.Counted || origin.Loop.Contains(d.expiry)) {
			return false
		}
		return send.Loop != nil && send.Loop.Counted || flow.From(send.Task.Entry).Search(lifetime.IsExit, nodeIn(sends...)) == nil
	})
	most := d.mostSends(ch, sure)
	produces := func(send *flow.Node) bool {
		return send.Loop != nil && anyOf(send.Task.Nodes, func(n *flow.Node) bool { return n.Op == flow.Close && n.Obj == ch })
	}
	return most > size && (most < unlimited || size <= 2 || anyOf(sure, produces))
}

const unlimited = 1 << 40

// mostSends returns how many sends there can be on one run.
func (d departure) mostSends(ch *flow.Value, sends []*flow.Node) (total int64) {
	longest := map[*flow.Node]int64{}
	perTask := map[*flow.Task]int64{}
	for _, send := range sends {
		for _, earlier := range sends {
			if earlier.Task == send.Task && earlier != send && earlier.Precedes(send) && flow.From(earlier).Reach(send, nil) != nil {
				longest[send] = max(longest[send], longest[earlier])
			}
		}
		longest[send] += repetitions(send, ch)
		perTask[send.Task] = max(perTask[send.Task], longest[send])
	}
	for task, n := range perTask {
		exclusive := slices.ContainsFunc(sends, func(other *flow.Node) bool {
			x, y := other.Task.Origin, task.Origin
			return x != nil && y != nil && x.Task == y.Task && x.ID < y.ID && !x.Precedes(y)
		})
		if !exclusive {
			total += n
		}
	}
	return total
}

// repetitions returns how often the loops round n, and round the start of its task, can run it for one ch.
func repetitions(n *flow.Node, ch *flow.Value) int64 {
	times := int64(1)
	for ; n != nil; n = n.Task.Origin {
		for loop := n.Loop; loop != nil && !loop.Renews(ch); loop = loop.Outer {
			if flow.From(n).Reach(n, nil) == nil {
				continue
			}
			if loop.Bound == nil || loop.Bound.Kind != flow.Const || times*loop.Bound.Int >= unlimited {
				return unlimited
			}
			times *= loop.Bound.Int
		}
		if !ch.Before(n.Task.Entry) {
			break
		}
	}
	return times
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
