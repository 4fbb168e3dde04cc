package uninterruptible

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// loopContext returns the context that a loop should heed, or nil.
func loopContext(f *judge.Function, loop *flow.Loop) *flow.Value {
	switch {
	case loop == nil || !loop.Head.Frame.Own || len(loop.Agains) == 0:
		return nil
	case loop.Bound != nil && loop.Bound.Kind == flow.Len:
		return nil // it works through a collection, and neither polls nor retries
	}
	type question struct{ *flow.Loop }
	return flow.Remember(f.Graph, question{loop}, func() *flow.Value {
		checked := checkedIn(loop)
		if checked != nil && isOwnTimeout(checked) {
			return heeded(f, checked, loop.Head) // the function made it for this loop
		}
		return heeded(f, cmp.Or(lifetime.AtHand(loop.Head), checked, timedFor(loop), checkedThroughChild(loop)), loop.Head)
	})
}

// callContext returns the context that a call should be given, or nil.
func callContext(f *judge.Function, call *flow.Node) *flow.Value {
	if ctx := lifetime.AtHand(call); ctx != nil {
		return heeded(f, ctx, call)
	}
	return heeded(f, cmp.Or(checkedEarlier(f, call), usedLater(f, call)), call)
}

// heeded returns ctx if the code at n should heed it, and otherwise nil.
func heeded(f *judge.Function, ctx *flow.Value, n *flow.Node) *flow.Value {
	if ctx == nil || ctx.Kind == flow.Param && !f.Source.IsNamed(ctx.Pos) {
		return nil
	}
	if !lifetime.Governs(ctx, n) {
		return nil
	}
	return ctx
}

func isOwnTimeout(ctx *flow.Value) bool {
	return ctx.Kind == flow.Derived && ctx.Frame.Own && ctx.Node.Model.Has(models.Timed)
}

// checks returns the arms by which a loop's own code sees the end of a context.
func checks(loop *flow.Loop) []*flow.Node {
	return lifetime.Filter(loop.Nodes(), func(n *flow.Node) bool {
		return n.Frame == loop.Head.Frame && n.Context() != nil && lifetime.Expires(n)
	})
}

// checkedIn returns a context from outside a loop that the loop checks, or nil.
func checkedIn(loop *flow.Loop) *flow.Value {
	for _, check := range checks(loop) {
		if !loop.Renews(check.Context()) {
			return check.Context()
		}
	}
	return nil
}

// checkedThroughChild returns the context from outside a loop of which each pass makes a child and checks it, or nil.
func checkedThroughChild(loop *flow.Loop) *flow.Value {
	for _, check := range checks(loop) {
		for _, ctx := range lifetime.Lineage(check.Context()) {
			if ctx.Kind == flow.Field && !loop.Renews(ctx) && flow.From(check).Reach(loop.Head, nil) == nil {
				return ctx
			}
		}
	}
	return nil
}

// timedFor returns a context that the function has given a timeout before a loop, and works under in it; or nil.
func timedFor(loop *flow.Loop) *flow.Value {
	for _, n := range loop.Nodes() {
		for _, ctx := range lifetime.Uses(n) {
			if isOwnTimeout(ctx) && !loop.Renews(ctx) {
				return ctx
			}
		}
	}
	return nil
}

// passedChecks returns the arms on which the graph finds a context to be live.
func passedChecks(f *judge.Function) []*flow.Node {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() []*flow.Node {
		return lifetime.Filter(f.All(flow.Default), func(n *flow.Node) bool {
			return n.Wait.Arms[0].Context() != nil && n.Wait.Arms[0].Noticed()
		})
	})
}

// checkedEarlier returns a context that the function has found to be live on its way to n, or nil.
func checkedEarlier(f *judge.Function, n *flow.Node) *flow.Value {
	for _, check := range passedChecks(f) {
		if check.Frame == n.Frame && check.Dominates(n) {
			return check.Wait.Arms[0].Context()
		}
	}
	return nil
}

// A use is an event that works under a context which the function has made or fetched.
type use struct {
	*flow.Node
	ctx *flow.Value
}

// usedLater returns a context that the function has got before n, and puts to use after it; or nil.
func usedLater(f *judge.Function, n *flow.Node) *flow.Value {
	uses := usesOfObtained(f, n.Task)
	next, _ := slices.BinarySearchFunc(uses, n.ID+1, func(u use, id int) int { return cmp.Compare(u.ID, id) })
	for _, later := range uses[next:] {
		if later.ctx.Before(n) && later.Frame.Owner() == n.Frame && n.Precedes(later.Node) {
			return later.ctx
		}
	}
	return nil
}

func usesOfObtained(f *judge.Function, task *flow.Task) []use {
	type question struct{ *flow.Task }
	return flow.Remember(f.Graph, question{task}, func() (uses []use) {
		for _, n := range task.Nodes {
			for _, ctx := range append(lifetime.Uses(n), n.Frame.Args...) {
				isObtained := ctx.Kind != flow.Content && ctx.Kind != flow.Param
				if isObtained && ctx.Class == sketch.Context && n.Deferred == nil {
					uses = append(uses, use{n, ctx})
				}
			}
		}
		return uses
	})
}

// isInterrupted reports whether another task closes or kills something when ctx ends.
func isInterrupted(f *judge.Function, ctx *flow.Value) bool {
	type question struct{ *flow.Value }
	seesEnd := func(n *flow.Node) bool { return n.Context() != nil }
	return flow.Remember(f.Graph, question{ctx}, func() bool {
		return slices.ContainsFunc(f.Tasks[1:], func(task *flow.Task) bool {
			runsAtEnd := task.Mode == flow.AfterDone && lifetime.MayWatch(task.Origin, ctx)
			return (runsAtEnd || lifetime.Any(task.Nodes, seesEnd)) && lifetime.Any(task.Nodes, lifetime.Acts)
		})
	})
}
