package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/sketch"
)

// maxCallerDepth bounds how far up a parameter is traced.
const maxCallerDepth = 3

// NeverEnds reports whether ctx cannot end, going by what every caller in the package passes for it.
func NeverEnds(g *flow.Graph, ctx *flow.Value) bool { return neverEnds(g, ctx, maxCallerDepth) }

func neverEnds(g *flow.Graph, ctx *flow.Value, depth int) bool {
	if !CanEnd(ctx) {
		return true
	}
	if ctx.Kind != flow.Param || ctx.Class != sketch.Context || ctx.Frame.Caller != nil || depth == 0 {
		return false
	}
	callers, all := g.Package.Users(g.Func.Name)
	return all && !slices.ContainsFunc(callers, func(caller *flow.Graph) bool {
		passed := arguments(caller, g.Func, int(ctx.Int))
		return len(passed) == 0 || slices.ContainsFunc(passed, func(arg *flow.Value) bool { return !neverEnds(caller, arg, depth-1) })
	})
}

// arguments returns what a graph passes for the ith parameter of fn, whether or not it looks into the calls.
func arguments(g *flow.Graph, fn *sketch.Func, i int) (passed []*flow.Value) {
	for _, n := range g.Nodes {
		var args []*flow.Value
		switch {
		case n.Op == flow.Call && n.Name == fn.Name:
			args = n.Args
		case n.Frame.Func == fn && n.Frame.Caller != nil:
			args = n.Frame.Args
		}
		if i < len(args) && !slices.Contains(passed, args[i]) {
			passed = append(passed, args[i])
		}
	}
	return passed
}
