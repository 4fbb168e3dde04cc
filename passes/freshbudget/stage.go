package freshbudget

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// stage is a step or a retry that is timed from Background, although the caller's context is at hand.
var stage = judge.Form{
	Name: "stage",
	Harm: judge.BrokenLimit,
	Find: func(f *judge.Function) {
		for _, s := range unrootedSteps(f) {
			if !s.isAside(f) {
				s.suspect(f)
			}
		}
	},
}

// A step is work under a timeout that does not derive from the caller's context.
type step struct {
	derive, work *flow.Node
	callers      *flow.Value
}

func (s step) suspect(f *judge.Function) {
	name := f.ContextName(s.callers)
	f.Suspect(s.derive.Site(), "this timeout starts from context.Background, so the stage outlasts the deadline and cancellation of %s", name).
		StepAt(s.callers.Pos, "the caller's context is at hand").Step(s.derive, "but the new limit does not derive from it").
		Step(s.work, "so this runs on when the caller has gone").
		Advise("if the step must run even when %s has ended, say so with context.WithoutCancel; if not, derive from %[1]s", name).
		Needs(f.CanEnd(s.callers, judge.ByDeadline)).UnlessMeant(s.work)
}

func unrootedSteps(f *judge.Function) []step {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (steps []step) {
		failureAbove := lifetime.NearestAbove(hearsOfFailure)
		for _, derive := range lifetime.Filter(f.All(flow.Derive), isTimedFromNothing) {
			ctx := callersContext(f, derive)
			if ctx == nil {
				continue
			}
			s := step{derive, firstWork(derive), ctx}
			switch {
			case s.work == nil || s.work.Wait != nil && len(s.work.Wait.Arms) == 1: // it is no more than a pause
			case derive.Val.DependsOn(ctx.MayBe) || s.isLinked(f): // the caller's limit gets there in another way
			case lifetime.Any(derive.Obj.Keepers(), isKeeping): // it is for what outlives the call
			case failureAbove(derive) != nil || s.mayFollowEnd(f): // it is cleanup
			default:
				steps = append(steps, s)
			}
		}
		return steps
	})
}

func isTimedFromNothing(derive *flow.Node) bool {
	if !derive.Model.Has(models.Timed) || !derive.Task.Frame().Own {
		return false
	}
	return derive.Obj.Args[0].Kind == flow.Background && !lifetime.Detached(derive.Obj)
}

func isKeeping(n *flow.Node) bool { return n.Home() != "" }

// callersContext returns the parameter that it is for this function to derive a timeout from, or nil.
func callersContext(f *judge.Function, derive *flow.Node) *flow.Value {
	ctx := lifetime.AtHand(derive)
	switch {
	case ctx == nil || ctx.Kind != flow.Param || ctx.Frame != derive.Task.Frame():
		return nil
	case !f.Source.IsNamed(ctx.Pos) || !lifetime.Governs(ctx, derive):
		return nil
	case ctx.Class != sketch.Context && len(ctx.Frame.Results) > 0:
		return nil // it takes a request, and is no handler
	case derive.Frame.Own || derive.Frame.Entered().Gives(derive.Obj):
		return ctx
	case !derive.Local() && slices.Contains(derive.Frame.Args, derive.Val):
		return nil // another package's call that takes its limit as a duration has nothing else to start from
	case lifetime.InBlindHelper(derive) && lifetime.FollowsOwnDeadline(derive, ctx):
		return ctx
	}
	return nil
}

func firstWork(derive *flow.Node) *flow.Node {
	later := derive.Task.Nodes[derive.ID-derive.Task.Entry.ID:]
	return lifetime.First(later, func(n *flow.Node) bool { return n.Deferred == nil && lifetime.Watches(n, derive.Obj) })
}

// isLinked reports whether the work watches the caller's context too, or another task may pass its end on.
func (s step) isLinked(f *judge.Function) bool {
	seesEnd := func(n *flow.Node) bool { return n.Context() == s.callers }
	if lifetime.Watches(s.work, s.callers) || s.work.Wait != nil && lifetime.Any(s.work.Wait.Arms, seesEnd) {
		return true
	}
	relays := func(n *flow.Node) bool { return seesEnd(n) || lifetime.Cancels(n, s.derive.Obj) }
	return slices.ContainsFunc(f.Tasks, func(task *flow.Task) bool { return task != s.derive.Task && lifetime.Any(task.Nodes, relays) })
}

func hearsOfFailure(n *flow.Node) bool {
	receivesError := n.Op == flow.Recv && n.Val != nil && n.Val.Class == sketch.Error
	if receivesError && len(n.Wait.Arms) > 1 {
		return !lifetime.Any(n.Next, lifetime.Is(flow.Assume))
	}
	return n.AssumesFailure()
}

// mayFollowEnd reports whether the step can run after the caller's context was seen to end, or after work under it has failed.
func (s step) mayFollowEnd(f *judge.Function) bool {
	return lifetime.Any(lifetime.Watchers(f.Graph, s.callers), func(use *flow.Node) bool {
		if use.Task != s.derive.Task || !use.Precedes(s.derive) {
			return false
		}
		return (use.Op == flow.Recv || lifetime.Works(use)) && failing(use).Reach(s.derive, nil) != nil
	})
}

// failing returns the path from n on which its error, if it has one, is not nil.
func failing(n *flow.Node) *flow.Path {
	if failure := lifetime.Failure(n); failure != nil {
		return flow.From(n).Granting(failure, flow.Yes)
	}
	return flow.From(n)
}
