package stucksend

import (
	"go/token"
	"maps"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

const unlimited = 1 << 40

// withoutRoom returns the sends that can find the buffer full.
func (e exchange) withoutRoom() []*flow.Node {
	ch := e.own.Obj
	size, known := lifetime.Capacity(ch)
	switch {
	case !known:
		return nil
	case size == 0:
		return e.blocked
	case !e.overflows(size):
		return nil
	}
	count := countSends(ch, e.blocked, size)
	return lifetime.Filter(e.blocked, func(send *flow.Node) bool {
		byOthers := max(0, count.total-count.ofTask[send.Task])
		return byOthers+count.upTo[send] > size
	})
}

// overflows reports whether the sends that are sure to come outnumber the places in the buffer.
func (e exchange) overflows(size int64) bool {
	ch := e.own.Obj
	alwaysSends := map[*flow.Task]bool{}
	sure := lifetime.Filter(e.blocked, func(send *flow.Node) bool {
		if e.mayBeHeldBack(send) {
			return false
		}
		if _, known := alwaysSends[send.Task]; !known {
			alwaysSends[send.Task] = flow.From(send.Task.Entry).Search(lifetime.IsExit, lifetime.Among(e.blocked...)) == nil
		}
		return alwaysSends[send.Task] || send.Loop != nil && send.Loop.Counted
	})
	if most := countSends(ch, sure, size).total; most < unlimited {
		return most > size
	}
	// A larger buffer may have been chosen to fit the input, unless it is that of a stream.
	produces := func(send *flow.Node) bool {
		closes := func(n *flow.Node) bool { return n.Op == flow.Close && n.Task == send.Task }
		return send.Loop != nil && lifetime.Any(e.On(ch), closes)
	}
	return size <= 2 || lifetime.Any(sure, produces)
}

// mayBeHeldBack reports whether a test, or the waiter's own pace, may keep a send from adding to the others.
func (e exchange) mayBeHeldBack(send *flow.Node) bool {
	start := send.Task.Origin
	switch {
	case start == nil, send.Graph() != e.Graph, lifetime.Above(send, winsCount) != nil:
		return true
	case start.Loop != nil:
		return !start.Loop.Counted || start.Loop.Contains(e.expiry)
	}
	return e.isOfAnotherStage(start)
}

// isOfAnotherStage reports whether a sender starts only if this wait succeeds, or has had a wait like it of its own.
func (e exchange) isOfAnotherStage(start *flow.Node) bool {
	if start.Task != e.expiry.Task || e.expiry.Loop != nil {
		return false
	}
	if e.expiry.Wait.Precedes(start) {
		return flow.From(e.expiry).Reach(start, nil) == nil
	}
	takes := func(arm *flow.Node) bool { return arm.Op == flow.Recv && arm.Obj == e.own.Obj }
	return lifetime.Above(e.expiry.Wait, func(wait *flow.Node) bool {
		return lifetime.Any(wait.Arms, takes) && start.Precedes(wait) && lifetime.Any(e.All(flow.Spawn), wait.Precedes)
	}) != nil
}

// winsCount reports whether n finds that its step of an atomic counter has reached one particular number, as only one step can.
func winsCount(n *flow.Node) bool {
	isStep := func(v *flow.Value) bool { return v.Kind == flow.Result && v.Node.Op == flow.Count }
	if n.Op != flow.Assume {
		return false
	}
	if n.Obj.Kind == flow.Compare {
		return n.Holds && n.Obj.Int == int64(token.EQL) && slices.ContainsFunc(n.Obj.Args, isStep)
	}
	return !n.Holds && isStep(n.Obj)
}

// A count says how many sends on a channel there can be in one run.
type count struct {
	total  int64
	ofTask map[*flow.Task]int64
	upTo   map[*flow.Node]int64 // by its own task, itself included
}

// countSends counts sends, which are in order. A number above enough may be too low, so that the cost stays linear.
func countSends(ch *flow.Value, sends []*flow.Node, enough int64) count {
	c := count{ofTask: map[*flow.Task]int64{}, upTo: map[*flow.Node]int64{}}
	before := map[*flow.Node]int64{}
	for _, send := range sends {
		before[send] = 0
	}
	for _, send := range sends {
		n := before[send] + repetitions(send, ch)
		c.upTo[send], c.ofTask[send.Task] = n, max(c.ofTask[send.Task], n)
		if before[send] > enough {
			continue // so are all that follow
		}
		flow.From(send).Find(func(p *flow.Path) flow.Verdict {
			if _, isSend := before[p.Node]; !isSend || p.ID <= send.ID || !send.Precedes(p.Node) {
				return flow.Go
			}
			if before[p.Node] = max(before[p.Node], n); n > enough {
				return flow.Go
			}
			return flow.Stop
		})
	}
	tasks := slices.Collect(maps.Keys(c.ofTask))
	for _, task := range tasks {
		if !slices.ContainsFunc(tasks, func(other *flow.Task) bool { return startsInstead(other, task) }) {
			c.total += c.ofTask[task]
		}
	}
	return c
}

// startsInstead reports whether a task is started on an earlier branch than another, so that only one of them runs.
func startsInstead(task, other *flow.Task) bool {
	x, y := task.Origin, other.Origin
	if x == nil || y == nil || x.Task != y.Task {
		return false
	}
	return x.ID < y.ID && !x.Precedes(y)
}

// repetitions returns how often the loops round n, and round the start of its task, can run it for one ch.
func repetitions(n *flow.Node, ch *flow.Value) int64 {
	times := int64(1)
	if lifetime.Shared(n) {
		return times
	}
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
