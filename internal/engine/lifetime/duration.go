package lifetime

import (
	"cmp"
	"go/token"
	"math"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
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

// Longest returns how long a duration, waited for in a loop, can be, in nanoseconds. It is infinite if that is not known.
func Longest(d *flow.Value, loop *flow.Loop) float64 {
	longest := most(d, loop, maxTerms)
	if d.Kind != flow.Choice {
		return longest
	}
	for _, test := range loop.Head.Graph().All(flow.Assume) {
		if test.Obj.Kind != flow.Compare || !loop.Contains(test) && !d.ChosenBy(test) && !d.Args[0].ChosenBy(test) {
			continue
		}
		// A delay is compared with its ceiling, and then set to it.
		for _, ceiling := range test.Obj.Args {
			if ceiling.Kind != flow.Zero && slices.Contains(d.Alts(), ceiling) {
				longest = min(longest, most(ceiling, loop, maxTerms)-1)
			}
		}
	}
	return longest
}

// Passes returns how often a loop can go round. It is infinite if that is not known.
func Passes(loop *flow.Loop) float64 {
	if loop.Bound == nil {
		return math.Inf(1)
	}
	return most(loop.Bound, loop, maxTerms)
}

// maxTerms bounds the depth to which a number is worked out.
const maxTerms = 6

// mostStored returns a bound on the default that the package keeps where v was read. What a user sets is their choice.
func mostStored(v *flow.Value, loop *flow.Loop, depth int) float64 {
	bound := 0.0
	for _, store := range Stores(loop.Head.Graph(), v.Args[0].Name) {
		if store.Val.Kind == flow.Arith {
			return math.Inf(1) // it grows
		}
		if n := most(store.Val, loop, min(depth-1, 2)); !math.IsInf(n, 1) {
			bound = max(bound, n)
		}
	}
	return cmp.Or(bound, math.Inf(1))
}

// mostPassed returns a bound on a parameter of the loop's function, if all its callers are in sight.
func mostPassed(param *flow.Value, loop *flow.Loop, depth int) float64 {
	g := loop.Head.Graph()
	if param.Frame.Func != g.Func {
		return math.Inf(1)
	}
	if _, all := Calls(g); !all {
		return math.Inf(1)
	}
	return mostOf(passedFor(g, param), loop, depth-1)
}

func mostOf(values []*flow.Value, loop *flow.Loop, depth int) (bound float64) {
	for _, v := range values {
		bound = max(bound, most(v, loop, depth))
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
		return mostOf(v.Args, loop, depth-1)
	case v.Kind == flow.Param:
		return mostPassed(v, loop, depth)
	case v.Kind == flow.Arith && v.Int == sketch.Min:
		return min(most(v.Args[0], loop, depth-1), most(v.Args[1], loop, depth-1))
	case v.Kind == flow.Arith && v.Int == int64(token.ADD):
		return most(v.Args[0], loop, depth-1) + most(v.Args[1], loop, depth-1)
	case v.Kind == flow.Arith && v.Int == int64(token.MUL):
		return most(v.Args[0], loop, depth-1) * most(v.Args[1], loop, depth-1)
	case v.Kind == flow.Arith && (v.Int == int64(token.SUB) || v.Int == int64(token.QUO)):
		return most(v.Args[0], loop, depth-1) - 1
	case v.Kind == flow.Result && models.Unit(v.Node.Name) > 0:
		return most(v.Node.Args[0], loop, depth-1) / float64(models.Unit(v.Node.Name))
	case v.Kind == flow.Result && v.Node.Model.Has(models.StaysBelow):
		return most(v.Node.Args[len(v.Node.Args)-1], loop, depth-1) - 1
	case v.Kind == flow.Content && (v.Args[0].Kind == flow.Global || v.Args[0].Kind == flow.FieldAddr):
		return mostStored(v, loop, depth)
	}
	return math.Inf(1)
}

// HasEnd reports whether a loop works through finite input: each pass tests whether there is more.
func HasEnd(loop *flow.Loop) bool {
	return loop.Counted && First(loop.Nodes(), func(test *flow.Node) bool {
		if test.Op != flow.Assume || slices.ContainsFunc(loop.Agains, func(again *flow.Node) bool { return !test.Dominates(again) }) {
			return false
		}
		return test.Obj.Kind == flow.More || test.Obj.DependsOn((*flow.Value).Counts)
	}) != nil
}

// ComputesDelay reports whether n is a call of a known function that is made for the duration it gives.
func ComputesDelay(n *flow.Node) bool {
	return n.Op == flow.Call && n.Name != "" && len(n.Results) == 1 && n.Results[0].Class == sketch.Duration &&
		n.Flags&(sketch.Unused|sketch.Invoke) == 0 && !n.CalleeHas(sketch.Active)
}

// ReadsClock reports whether v is the result of a call that reads the clock.
func ReadsClock(v *flow.Value) bool { return v.Kind == flow.Result && v.Node.Model.Has(models.Clock) }
