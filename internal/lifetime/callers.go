package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/sketch"
)

// maxCallerDepth bounds how far up a parameter is traced.
const maxCallerDepth = 3

// NeverEnds reports whether ctx cannot end, going by all that the package passes or stores for it.
func NeverEnds(g *flow.Graph, ctx *flow.Value) bool { return neverEnds(g, ctx, maxCallerDepth) }

func neverEnds(g *flow.Graph, ctx *flow.Value, depth int) bool {
	if !CanEnd(ctx) {
		return true
	}
	if ctx.Kind == flow.Content && len(ctx.Homes()) == 1 {
		_, all := g.Package.Users(ctx.Homes()[0])
		sources := Sources(g, ctx)
		return all && len(sources) > 0 && !slices.ContainsFunc(sources, func(v *flow.Value) bool { return v.Kind != flow.Background })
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

// AlwaysLifelong reports whether the function has only callers in its own package, which all pass a service's own context for a parameter.
func AlwaysLifelong(g *flow.Graph, param *flow.Value) bool {
	_, all := g.Package.Users(g.Func.Name)
	passed := Sources(g, param)
	return all && len(passed) > 0 && !slices.ContainsFunc(passed, func(ctx *flow.Value) bool { return CanEnd(ctx) && !Lifelong(ctx) })
}

// CallersCheck reports whether the function has only callers in its own package, which all look at a context after the call.
func CallersCheck(g *flow.Graph) bool {
	callers, all := g.Package.Users(g.Func.Name)
	callers = slices.DeleteFunc(callers, func(caller *flow.Graph) bool { return caller.Func == g.Func })
	return all && len(callers) > 0 && !slices.ContainsFunc(callers, func(caller *flow.Graph) bool {
		call := First(caller.Nodes, func(n *flow.Node) bool { return n.Name == g.Func.Name || n.Frame.Runs(g.Func) })
		return call == nil || First(caller.All(flow.Recv), func(n *flow.Node) bool {
			follows := call.Precedes(n) || n.Loop != nil && n.Loop.Contains(call)
			return n.Context() != nil && !n.Frame.Runs(g.Func) && n.Task == call.Task && follows
		}) == nil
	})
}

// passedFor returns what the callers in the package pass for a parameter of the graph's function.
func passedFor(g *flow.Graph, param *flow.Value) (passed []*flow.Value) {
	callers, _ := g.Package.Users(g.Func.Name)
	for _, caller := range callers {
		passed = append(passed, arguments(caller, g.Func, int(param.Int))...)
	}
	return passed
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
