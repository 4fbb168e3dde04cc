package uninterruptible

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// retry is a library or helper that retries or polls, and is not given the context under which the attempts work.
var retry = judge.Form{
	Name: "retry",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, task := range f.Tasks[1:] {
			if task.Mode == flow.Escaped && task.Origin.Frame.Own && task.Origin.Model.Has(models.Retries|models.Awaits) {
				findLibraryRetry(f, task)
			}
		}
		for _, loop := range f.Loops {
			if !loop.Head.Frame.Own && loop.Head.Task.Frame().Own {
				findHelperRetry(f, loop)
			}
		}
	},
}

func findLibraryRetry(f *judge.Function, attempt *flow.Task) {
	call := attempt.Origin
	ctx := heeded(f, lifetime.AtHand(call), call)
	if ctx == nil || mayBeGiven(call.Args, ctx) {
		return
	}
	work := lifetime.First(attempt.Nodes, func(n *flow.Node) bool { return lifetime.Watches(n, ctx) })
	if work != nil && !stopsTrying(attempt, ctx) {
		suspectRetry(f, call.Pos(), work, ctx).Needs(f.KeepsTrying(call))
	}
}

// mayBeGiven reports whether ctx may be in the arguments, other than by a function's captures, or a policy from elsewhere may have a context.
func mayBeGiven(args []*flow.Value, ctx *flow.Value) bool {
	hasIt := func(v *flow.Value) bool { return lifetime.Descends(v, ctx) || v.Holds(ctx) }
	return slices.ContainsFunc(args, func(arg *flow.Value) bool {
		isHandedIn := arg.Kind == flow.Param && (arg.Class == sketch.Interface || arg.Class == sketch.Slice)
		isOwnLiteral := arg.Kind == flow.Func && arg.Frame.Own
		return !isOwnLiteral && (isHandedIn || arg.DependsOn(hasIt))
	})
}

// stopsTrying reports whether an attempt has a way to tell the library to give up once ctx has ended.
func stopsTrying(attempt *flow.Task, ctx *flow.Value) bool {
	if attempt.Origin.Model.Has(models.Awaits) {
		return lifetime.Any(attempt.Nodes, func(n *flow.Node) bool { return n.Ends() && n.Args[len(n.Args)-1].Kind != flow.Zero })
	}
	seesEnd := func(n *flow.Node) bool { return n.Op == flow.Test || n.Context() != nil && lifetime.Watches(n, ctx) }
	return lifetime.Any(attempt.Nodes, lifetime.Has(models.EndsTries)) && lifetime.Any(attempt.Nodes, seesEnd)
}

// findHelperRetry looks at a callee's loop that runs a function of the caller's.
func findHelperRetry(f *judge.Function, loop *flow.Loop) {
	helper := loop.Head.Frame.Entered()
	work := lifetime.First(loop.Nodes(), func(n *flow.Node) bool {
		return n.Loop == loop && n.Frame.Owner().Inside(helper) && (lifetime.StartsWork(n) || n.Context() != nil) && len(lifetime.Uses(n)) > 0
	})
	if work == nil || loop.Bound != nil && loop.Bound.Kind == flow.Len {
		return
	}
	ctx := heeded(f, lifetime.AtHand(loop.Head), loop.Head)
	if ctx == nil || !lifetime.Watches(work, ctx) || mayBeGiven(helper.Args, ctx) || isHeldByPolicy(helper, work, ctx) {
		return
	}
	failed := flow.From(work).Supposing(ctx)
	if err := lifetime.Failure(work); err != nil {
		failed = failed.Granting(err, flow.Yes)
	}
	sortsError := func(p *flow.Path) bool {
		return p.Op == flow.Assume && p.Obj.Class != sketch.Error && p.Obj.DependsOn(func(v *flow.Value) bool { return v.Class == sketch.Error })
	}
	again := failed.Search(lifetime.Among(loop.Agains...), sortsError)
	if again == nil {
		return
	}
	suspectRetry(f, helper.Call, work, ctx).Along(again).Needs(f.PausesBetween(loop, ctx))
}

// isHeldByPolicy reports whether a function among a helper's arguments, other than the attempt, has ctx.
func isHeldByPolicy(helper *flow.Frame, work *flow.Node, ctx *flow.Value) bool {
	return slices.ContainsFunc(helper.Args, func(arg *flow.Value) bool {
		return arg.Kind == flow.Func && !arg.RunsIn(work.Frame.Owner()) && arg.Holds(ctx)
	})
}

func suspectRetry(f *judge.Function, pos token.Pos, work *flow.Node, ctx *flow.Value) *judge.Candidate {
	return f.Suspect(pos, "%s is not given %s, so it goes on pausing and trying after cancellation", f.Callee(pos), f.ContextName(ctx)).
		StepAt(ctx.Pos, "the context is at hand").Step(work, "every attempt fails here once it has ended").
		Advise("give the context to what makes the pauses, and have that stop when it ends").Needs(f.CanEnd(ctx, judge.AtAll))
}
