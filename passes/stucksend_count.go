package passes

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

// overflows reports whether the sends can outnumber the places in the buffer.
func (d departure) overflows(ch *flow.Value, sends []*flow.Node) bool {
	size, known := lifetime.Capacity(ch)
	if !known || size == 0 {
		return known
	}
	// What a test, or the waiter's own pace, may hold back is not counted.
	sure := lifetime.Filter(sends, func(send *flow.Node) bool {
		origin := send.Task.Origin
		if origin == nil || send.Graph() != d.Graph || d.isOfAnotherStage(origin) {
			return false
		}
		if lifetime.Above(send, winsCount) != nil {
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
	most := mostSends(ch, sure)
	produces := func(send *flow.Node) bool {
		return send.Loop != nil && anyOf(send.Task.Nodes, func(n *flow.Node) bool { return n.Op == flow.Close && n.Obj == ch })
	}
	return most > size && (most < unlimited || size <= 2 || anyOf(sure, produces))
}

// isOfAnotherStage reports whether a sender starts only if this wait succeeds, or has had a wait like it of its own.
func (d departure) isOfAnotherStage(start *flow.Node) bool {
	if start.Task != d.expiry.Task || start.Loop != nil || d.expiry.Loop != nil {
		return false
	}
	if d.expiry.Wait.Precedes(start) {
		return flow.From(d.expiry).Reach(start, nil) == nil
	}
	return lifetime.Above(d.expiry.Wait, func(n *flow.Node) bool {
		takes := func(arm *flow.Node) bool { return arm.Op == flow.Recv && arm.Obj == d.own.Obj }
		return start.Precedes(n) && anyOf(n.Arms, takes) && anyOf(d.All(flow.Spawn), func(later *flow.Node) bool { return n.Precedes(later) })
	}) != nil
}

const unlimited = 1 << 40

// mostSends returns how many sends there can be on one run.
func mostSends(ch *flow.Value, sends []*flow.Node) (total int64) {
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

// firstWithoutRoom returns the send to blame: in a channel with a buffer, one that can follow another.
func firstWithoutRoom(ch *flow.Value, sends []*flow.Node) *flow.Node {
	return cmp.Or(lifetime.First(sends, func(send *flow.Node) bool {
		return !lifetime.Unbuffered(ch) && anyOf(sends, func(earlier *flow.Node) bool { return earlier != send && earlier.Precedes(send) })
	}), sends[0])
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
