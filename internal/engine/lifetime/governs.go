package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Governs reports whether ctx is live at n, and the code there is under a duty to heed it.
func Governs(ctx *flow.Value, n *flow.Node) bool {
	switch {
	case !CanEnd(ctx) || n.Deferred != nil:
		return false
	case ctx.Type() == lower.Request && !servesRequest(ctx.Frame) && !UsesContextOf(n.Graph(), ctx):
		return false // the request may be only parsed, with no context behind it
	case n.Task.Mode != flow.Main && ctx.Before(n.Task.Entry) && !takesUp(n.Task, ctx):
		return false // the task may be meant to outlive it
	}
	return !flow.From(n).Ended(ctx) && !lacks(n, ctx)
}

// servesRequest reports whether a function that takes a request has the form of a handler or a transport.
func servesRequest(f *flow.Frame) bool {
	return len(f.Func.Results) == 2 || slices.ContainsFunc(f.Args, func(arg *flow.Value) bool { return arg.Class == sketch.Response })
}

// takesUp reports whether a task is given ctx, or watches it.
func takesUp(task *flow.Task, ctx *flow.Value) bool {
	return slices.Contains(task.Frame().Args, ctx) || Any(Watchers(task.Entry.Graph(), ctx), func(n *flow.Node) bool { return n.Task == task })
}

// lacks reports whether n runs only if there is no context, or none that can end.
func lacks(n *flow.Node, ctx *flow.Value) bool {
	type question struct{ *flow.Value }
	tests := flow.Remember(n.Graph(), question{ctx}, func() []*flow.Node {
		return Filter(n.Graph().All(flow.Assume), func(test *flow.Node) bool { return IsAbsent(test, ctx) })
	})
	return Any(tests, func(test *flow.Node) bool { return test.Dominates(n) })
}

// Watchers returns the events that would notice the end of ctx.
func Watchers(g *flow.Graph, ctx *flow.Value) []*flow.Node {
	type question struct{ *flow.Value }
	return slices.Clip(flow.Remember(g, question{ctx}, func() []*flow.Node {
		return Filter(g.Nodes, func(n *flow.Node) bool { return Watches(n, ctx) })
	}))
}

// MayBeWatched reports whether any event of the graph may notice the end of ctx.
func MayBeWatched(g *flow.Graph, ctx *flow.Value) bool {
	type question struct{ *flow.Value }
	return flow.Remember(g, question{ctx}, func() bool {
		return Any(g.Nodes, func(n *flow.Node) bool { return MayWatch(n, ctx) })
	})
}

// UsesContextOf reports whether the graph takes the context out of a request, and watches it.
func UsesContextOf(g *flow.Graph, request *flow.Value) bool {
	type question struct{ *flow.Value }
	isItsContext := func(used *flow.Value) bool {
		return used.Class == sketch.Context && !IsRouter(used) && Descends(used, request)
	}
	return flow.Remember(g, question{request}, func() bool {
		return Any(Watchers(g, request), func(n *flow.Node) bool { return slices.ContainsFunc(Uses(n), isItsContext) })
	})
}

// IsPassedOn reports whether the graph gives a plain context to some call.
func IsPassedOn(g *flow.Graph, ctx *flow.Value) bool {
	return ctx.Class == sketch.Context && Any(g.Carrying(ctx), Is(flow.Call))
}

// InBlindHelper reports whether n is in a callee that no context reaches. Of another package, only the function that is called counts.
func InBlindHelper(n *flow.Node) bool {
	if n.Frame.Own || !n.Local() && n.Frame.Remoteness() > 1 {
		return false
	}
	bringsContext := func(v *flow.Value) bool { return IsPlainContext(v) || IsRouter(v) }
	return !slices.ContainsFunc(n.Frame.Args, bringsContext) && !slices.ContainsFunc(n.Frame.Entered().Args, bringsContext)
}

// FollowsOwnDeadline reports whether the graph's own code has added a deadline to ctx on every way to n.
func FollowsOwnDeadline(n *flow.Node, ctx *flow.Value) bool {
	return Any(n.Graph().All(flow.Derive), func(derive *flow.Node) bool {
		isOwn := derive.Frame.Own && derive.Task == n.Task && derive.Model.Has(models.Timed)
		return isOwn && derive.Dominates(n) && Descends(derive.Obj, ctx)
	})
}

// NearestAbove returns [Above] for one test. It remembers, so that asking of every node takes linear time.
func NearestAbove(pick func(*flow.Node) bool) func(*flow.Node) *flow.Node {
	known := map[*flow.Node]*flow.Node{}
	return func(n *flow.Node) *flow.Node {
		found := Above(n, func(d *flow.Node) bool {
			_, isKnown := known[d]
			return isKnown || pick(d)
		})
		if found != nil && !pick(found) {
			found = known[found]
		}
		known[n] = found
		return found
	}
}
