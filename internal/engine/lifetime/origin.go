package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// maxTrace bounds the callers and fields through which a context is traced.
const maxTrace = 5

// Origins returns what decides when ctx ends, as far up the package's callers and fields as that can be traced.
func Origins(g *flow.Graph, ctx *flow.Value) []*flow.Value { return origins(g, ctx, maxTrace) }

func origins(g *flow.Graph, ctx *flow.Value, depth int) (found []*flow.Value) {
	type question struct {
		ctx   *flow.Value
		depth int
	}
	return flow.Remember(g, question{ctx, depth}, func() []*flow.Value {
		trace := func(in *flow.Graph, v *flow.Value) {
			for _, origin := range origins(in, v, depth-1) {
				if !slices.Contains(found, origin) {
					found = append(found, origin)
				}
			}
		}
		all := false
		switch {
		case depth == 0:
		case ctx.Kind == flow.Param && ctx.Frame.Caller == nil:
			var calls []Call
			calls, all = Calls(g)
			for _, call := range calls {
				if int(ctx.Int) < len(call.Args) {
					trace(call.Graph(), call.Args[ctx.Int])
				}
			}
		case ctx.Kind == flow.Content && len(ctx.Homes()) == 1 && routerOf(ctx) == nil:
			_, all = g.Package.Users(ctx.Homes()[0])
			for _, store := range Stores(g, ctx.Homes()[0]) {
				trace(store.Graph(), store.Val)
			}
		case ctx.Kind != flow.Derived || isOnlyTidiedUp(ctx):
			all = true
			for _, parent := range parents(ctx) {
				trace(g, parent)
			}
		}
		if !all || len(found) == 0 {
			found = append(found, ctx)
		}
		return found
	})
}

// isOnlyTidiedUp reports whether nothing ends a derived context but its parent, and the return of a function that starts no task.
func isOnlyTidiedUp(ctx *flow.Value) bool {
	g, cancel := ctx.Node.Graph(), ctx.Node.Results[1]
	return ctx.Node.Model == (models.Model{Effect: models.Derive}) && len(g.Tasks) == 1 && !Escapes(g, cancel) &&
		First(g.On(cancel), func(n *flow.Node) bool { return n.Deferred == nil }) == nil
}

// NeverEnds reports whether ctx cannot end, going by all that the package passes or stores for it.
func NeverEnds(g *flow.Graph, ctx *flow.Value) bool {
	return !CanEnd(ctx) || !slices.ContainsFunc(origins(g, ctx, maxTrace), func(v *flow.Value) bool { return !IsEndless(v) })
}

// IsEndless reports whether v is a context that cannot end, or a request that was made without one.
func IsEndless(v *flow.Value) bool {
	return v.Kind == flow.Background || v.Kind == flow.Result && v.Node.Model.Has(models.Carries) && v.Node.Model.Twin != ""
}

// SeenToEnd reports whether the package shows a way for ctx to end: it makes it with one, or takes it from a request.
func SeenToEnd(g *flow.Graph, ctx *flow.Value) bool {
	return slices.ContainsFunc(origins(g, ctx, maxTrace), func(v *flow.Value) bool { return v.Kind == flow.Derived || IsRequest(v) })
}

// SeenToExpire reports whether the package gives ctx a deadline.
func SeenToExpire(g *flow.Graph, ctx *flow.Value) bool {
	return slices.ContainsFunc(origins(g, ctx, maxTrace), func(v *flow.Value) bool { return Limit(v) != nil })
}

// AlwaysLifelong reports whether every caller passes a service's own context for a parameter.
func AlwaysLifelong(g *flow.Graph, param *flow.Value) bool { return alwaysLifelong(g, param, maxTrace) }

func alwaysLifelong(g *flow.Graph, param *flow.Value, depth int) bool {
	return depth > 0 && param.Frame.Caller == nil && EveryCall(g, func(call Call) bool {
		if int(param.Int) >= len(call.Args) {
			return false
		}
		ctx := call.Args[param.Int]
		return !CanEnd(ctx) || Lifelong(ctx) || ctx.Kind == flow.Param && alwaysLifelong(call.Graph(), ctx, depth-1)
	})
}

// Stores returns the events, anywhere in the package, that put something at home.
func Stores(g *flow.Graph, home string) []*flow.Node {
	events, _ := g.Package.Events(home)
	return Filter(events, func(n *flow.Node) bool { return n.Home() == home })
}

// Sources returns what v may be: in sight, or wherever the package fills the field or parameter that it is.
func Sources(g *flow.Graph, v *flow.Value) []*flow.Value {
	if v.Kind == flow.Param && v.Frame.Caller == nil {
		return passedFor(g, v)
	}
	if v.Kind != flow.Content {
		return v.Alts()
	}
	var sources []*flow.Value
	for _, home := range v.Homes() {
		for _, store := range Stores(g, home) {
			sources = append(sources, store.Val.Alts()...)
		}
	}
	return sources
}

// MayExpire reports whether ctx is given a deadline in sight, or comes almost straight from callers that may have set one.
func MayExpire(g *flow.Graph, ctx *flow.Value) bool {
	isInput := func(g *flow.Graph, ctx *flow.Value) bool {
		param := FromCaller(ctx)
		if param == nil {
			return false
		}
		_, all := Calls(g)
		return IsRequest(param) || param.Frame.Caller == nil && !all
	}
	param := FromCaller(ctx)
	if SeenToExpire(g, ctx) || isInput(g, ctx) {
		return true
	}
	calls, _ := Calls(g)
	return param != nil && param.Frame.Caller == nil && slices.ContainsFunc(calls, func(call Call) bool {
		return call.Task.Mode == flow.Main && int(param.Int) < len(call.Args) && isInput(call.Graph(), call.Args[param.Int])
	})
}

// EndsOnlyOnFailure reports whether ctx is that of a group which nothing but a failure of its own tasks can end.
func EndsOnlyOnFailure(g *flow.Graph, ctx *flow.Value) bool {
	return ctx.Kind == flow.Derived && ctx.Node.Model.Effect == models.GroupContext && NeverEnds(g, ctx.Args[0])
}
