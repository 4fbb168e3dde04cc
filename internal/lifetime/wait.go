package lifetime

import (
	"go/token"
	"math"
	"slices"
	"time"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/sketch"
)

// Awaits reports whether an arm is what its wait is for, and not a way out of it.
func Awaits(arm *flow.Node) bool {
	switch arm.Op {
	case flow.Recv:
		return arm.Context() == nil && !arm.Timed() && arm.Obj.Kind != flow.Zero
	case flow.Send, flow.Join, flow.Acquire:
		return arm.Obj.Kind != flow.Zero
	}
	return false
}

// Bounds reports whether an arm ends its wait on time or cancellation.
func Bounds(arm *flow.Node) bool {
	ctx := arm.Context()
	return arm.Timed() || arm.Op == flow.Pace || ctx != nil && CanEnd(ctx)
}

// Unbounded reports whether n is a wait that only another task can end.
func Unbounded(n *flow.Node) bool {
	return n.Blocks() && !slices.ContainsFunc(n.Arms, Bounds) && slices.ContainsFunc(n.Arms, Awaits)
}

// Alone reports whether an arm is the only way for its wait to end.
func Alone(arm *flow.Node) bool {
	return Unbounded(arm.Wait) && len(Filter(arm.Wait.Arms, Awaits)) == 1
}

// Pauses reports whether n is a wait for nothing but time, or a context's end.
func Pauses(n *flow.Node) bool {
	return n.Blocks() && !slices.ContainsFunc(n.Arms, Awaits) && slices.ContainsFunc(n.Arms, (*flow.Node).Timed)
}

// Expires reports whether n sees a context's end, or a timer beat what was waited for.
func Expires(n *flow.Node) bool {
	if ctx := n.Context(); ctx != nil {
		return n.Noticed() && CanEnd(ctx)
	}
	return n.Op == flow.Recv && n.Timed() && !n.Periodic() && n.Wait.Blocks() && slices.ContainsFunc(n.Wait.Arms, Awaits) && !paces(n)
}

// paces reports whether a timer's arm leads back into a loop that goes on waiting for the same things.
func paces(arm *flow.Node) bool {
	loop := arm.Loop
	return loop != nil && !slices.ContainsFunc(arm.Wait.Arms, func(other *flow.Node) bool { return Awaits(other) && loop.Renews(other.Obj) }) &&
		(!slices.ContainsFunc(loop.Exits(), arm.Dominates) || arm.Timer() == nil && !slices.Contains(loop.Exits(), arm))
}

// Expiries returns the arms that expire.
func Expiries(g *flow.Graph) []*flow.Node { return Filter(g.All(flow.Recv), Expires) }

// Duration returns how long a timed arm waits, or nil if that is not in sight.
func Duration(arm *flow.Node) *flow.Value {
	if arm.Op == flow.Sleep {
		return arm.Val
	}
	timer := arm.Timer()
	if timer == nil || timer.Kind != flow.Timer || slices.ContainsFunc(arm.Graph().All(flow.StartTimer), func(n *flow.Node) bool { return n != timer.Node && n.Obj == timer }) {
		return nil
	}
	return timer.Node.Val
}

// Brief reports whether a duration, waited for in a loop, is known to be under a second.
func Brief(d *flow.Value, loop *flow.Loop) bool {
	brief := func(v *flow.Value) bool { return most(v, loop, 6) < float64(time.Second) }
	return brief(d) || slices.ContainsFunc(loop.Nodes(), func(test *flow.Node) bool {
		// A delay that grows is compared with its ceiling, and then set to it.
		return test.Op == flow.Assume && test.Obj.Kind == flow.Compare && slices.ContainsFunc(test.Obj.Args, func(ceiling *flow.Value) bool {
			return ceiling.Kind != flow.Zero && d.Kind == flow.Choice && slices.Contains(d.Alts(), ceiling) && brief(ceiling)
		})
	})
}

// mostStored returns the largest of the numbers that the package keeps where v was read.
func mostStored(v *flow.Value, loop *flow.Loop, depth int) float64 {
	home := v.Args[0].Name
	events, _ := loop.Head.Graph().Package.Events(home)
	stores := Filter(events, func(n *flow.Node) bool { return n.Home() == home })
	if len(stores) == 0 {
		return math.Inf(1)
	}
	bound := 0.0
	for _, store := range stores {
		bound = max(bound, most(store.Val, loop, min(depth, 1)))
	}
	return bound
}

// most returns an upper bound on a number that is not negative.
func most(v *flow.Value, loop *flow.Loop, depth int) float64 {
	n, constant := v.Constant()
	switch {
	case constant:
		return float64(n)
	case depth == 0:
	case v.Kind == flow.Choice && v.Counts() && v.Class == sketch.Int && loop.Bound != nil:
		return most(loop.Bound, loop, depth-1)
	case v.Kind == flow.Choice:
		bound := 0.0
		for _, alt := range v.Args {
			bound = max(bound, most(alt, loop, depth-1))
		}
		return bound
	case v.Kind == flow.Arith && v.Int == sketch.Min:
		return min(most(v.Args[0], loop, depth-1), most(v.Args[1], loop, depth-1))
	case v.Kind == flow.Arith && v.Int == int64(token.ADD):
		return most(v.Args[0], loop, depth-1) + most(v.Args[1], loop, depth-1)
	case v.Kind == flow.Arith && v.Int == int64(token.MUL):
		return most(v.Args[0], loop, depth-1) * most(v.Args[1], loop, depth-1)
	case v.Kind == flow.Arith && (v.Int == int64(token.SUB) || v.Int == int64(token.QUO)):
		return most(v.Args[0], loop, depth-1) - 1
	case v.Kind == flow.Content && depth > 1 && (v.Args[0].Kind == flow.Global || v.Args[0].Kind == flow.FieldAddr):
		return mostStored(v, loop, depth-1)
	}
	return math.Inf(1)
}

// Capacity returns the size of the buffer of a channel that was made in sight.
func Capacity(ch *flow.Value) (size int64, known bool) {
	if ch.Kind != flow.Channel {
		return 0, false
	}
	return ch.Args[0].Constant()
}

// Unbuffered reports whether a channel is known to have no buffer.
func Unbuffered(ch *flow.Value) bool {
	size, known := Capacity(ch)
	return known && size == 0
}

// Made returns the channels that ch may be, or nil unless the package makes them all.
func Made(g *flow.Graph, ch *flow.Value) []*flow.Value {
	if ch.Kind == flow.Channel {
		return []*flow.Value{ch}
	}
	var made []*flow.Value
	for _, home := range ch.Homes() {
		events, _ := g.Package.Events(home)
		for _, n := range events {
			if n.Home() == home && n.Val.Kind != flow.Zero {
				if n.Val.Kind != flow.Channel {
					return nil
				}
				made = append(made, n.Val)
			}
		}
	}
	return made
}

// Peers returns the events on the channel, group or permit v, and whether
// there can be no others. For what lives in a field they span the package.
func Peers(g *flow.Graph, v *flow.Value) (events []*flow.Node, all bool) {
	events = Filter(g.Nodes, func(n *flow.Node) bool { return n.Op >= flow.Close && n.Obj != nil && n.Obj.MayBe(v) })
	if v.Local() && !Escapes(g, v.Root()) && (v.Kind != flow.FieldAddr || !Escapes(g, v)) {
		return events, true
	}
	homes := v.Homes()
	all = len(homes) == 1
	for _, home := range homes {
		more, complete := g.Package.Events(home)
		all = all && complete && !slices.ContainsFunc(more, func(n *flow.Node) bool {
			return n.Home() == home && n.Val.Class == sketch.Chan && n.Val.Kind != flow.Channel
		})
		events = append(events, Filter(more, func(n *flow.Node) bool { return n.Op >= flow.Close && n.Graph().Func != g.Func })...)
	}
	return events, all
}

// Stops reports whether an arm sees a request to stop: the end of a context, or
// the close of a channel that nothing sends on.
func Stops(arm *flow.Node) bool {
	if arm.Context() != nil {
		return Expires(arm)
	}
	if arm.Op != flow.Recv || arm.Flags&sketch.Unused == 0 || arm.Flags&sketch.Ranged != 0 || arm.Timed() {
		return false
	}
	events, _ := Peers(arm.Graph(), arm.Obj)
	return slices.ContainsFunc(events, Is(flow.Close)) && !slices.ContainsFunc(events, func(n *flow.Node) bool { return n.Op == flow.Send || isRenewed(n) })
}

// isRenewed reports whether n closes a channel that its function also replaces, as a broadcast does.
func isRenewed(n *flow.Node) bool {
	return n.Op == flow.Close && slices.ContainsFunc(n.Graph().All(flow.Store), func(store *flow.Node) bool {
		return !store.Obj.Local() && store.Val.Kind == flow.Channel && store.Val != n.Obj && n.Obj.LivesAt(store.Home())
	})
}

// Sources returns what v may be: in sight, or wherever the package fills the field that it was read from.
func Sources(g *flow.Graph, v *flow.Value) []*flow.Value {
	if v.Kind != flow.Content {
		return v.Alts()
	}
	var sources []*flow.Value
	for _, home := range v.Homes() {
		events, _ := g.Package.Events(home)
		for _, n := range events {
			if n.Home() == home {
				sources = append(sources, n.Val.Alts()...)
			}
		}
	}
	return sources
}
