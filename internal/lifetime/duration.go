package lifetime

import (
	"cmp"
	"go/token"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/sketch"
)

// Duration returns how long a timed arm waits, or nil if that is not in sight.
func Duration(arm *flow.Node) *flow.Value {
	if arm.Op == flow.Sleep {
		return arm.Val
	}
	timer := arm.Timer()
	resets := func(n *flow.Node) bool { return n != timer.Node && n.Obj == timer }
	if timer == nil || timer.Kind != flow.Timer || slices.ContainsFunc(arm.Graph().All(flow.StartTimer), resets) {
		return nil
	}
	return timer.Node.Val
}

// Brief reports whether a duration, waited for in a loop, is known to be under a second, or to grow to one at most.
func Brief(d *flow.Value, loop *flow.Loop) bool {
	brief := func(v *flow.Value) bool { return most(v, loop, 6) < float64(time.Second) }
	return brief(d) || slices.ContainsFunc(loop.Nodes(), func(test *flow.Node) bool {
		// A delay that grows is compared with its ceiling, and then set to it.
		return test.Op == flow.Assume && test.Obj.Kind == flow.Compare && slices.ContainsFunc(test.Obj.Args, func(ceiling *flow.Value) bool {
			return ceiling.Kind != flow.Zero && d.Kind == flow.Choice && slices.Contains(d.Alts(), ceiling) && most(ceiling, loop, 6) <= float64(time.Second)
		})
	})
}

// mostStored returns a bound on the default that the package keeps where v was read. What a user sets is their choice.
func mostStored(v *flow.Value, loop *flow.Loop) float64 {
	home := v.Args[0].Name
	events, _ := loop.Head.Graph().Package.Events(home)
	stores := Filter(events, func(n *flow.Node) bool { return n.Home() == home })
	bound := 0.0
	for _, store := range stores {
		if n, constant := store.Val.Constant(); constant {
			bound = max(bound, float64(n))
		} else if store.Val.Kind == flow.Arith {
			return math.Inf(1) // it grows
		}
	}
	return cmp.Or(bound, math.Inf(1))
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
	case v.Kind == flow.Result && strings.HasPrefix(v.Node.Name, "math/rand") && len(v.Node.Args) > 0:
		return most(v.Node.Args[len(v.Node.Args)-1], loop, depth-1) - 1
	case v.Kind == flow.Content && (v.Args[0].Kind == flow.Global || v.Args[0].Kind == flow.FieldAddr):
		return mostStored(v, loop)
	}
	return math.Inf(1)
}
