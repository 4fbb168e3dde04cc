package hotretry

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// hopeless is a failure that is tried again for ever, pause or not, although the context that it needs has ended.
var hopeless = judge.Form{
	Name: "hopeless",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for r := range candidates(f) {
			uses := lifetime.Uses(r.attempt)
			if len(uses) == 0 || !r.repeatsInput() && !r.repeatsCallee() {
				continue
			}
			for _, ctx := range r.lastingContexts(uses[0]) {
				again := r.outlives(f, ctx)
				if again == nil {
					continue
				}
				name := f.ContextName(ctx)
				f.Suspect(r.attempt.Site(), "once %s ends, %s fails every time, and the loop tries again for ever", name, f.Callee(r.attempt.Site())).
					Step(r.attempt, "this needs a live context").Step(failureBranch(again), "its failure leads back here with no look at %s", name).
					Advise("leave the loop when the context ends").CausedAt(f.LoopPos(r.loop)).About(f.LoopPos(r.loop)).
					Needs(f.CanEnd(ctx, judge.AtAll)).Along(again)
			}
		}
	},
}

// repeatsCallee reports whether the attempt is work under a context, in a callee that gets the same input on each pass.
func (r retry) repeatsCallee() bool {
	call := r.attempt.Frame.Entered()
	if call == nil || !lifetime.ReturnsError(call) {
		return false
	}
	return lifetime.StartsWork(r.attempt) && !slices.ContainsFunc(call.Args, r.isNewInput)
}

// lastingContexts returns the contexts, the same for all passes, whose end would end the one that the attempt uses.
func (r retry) lastingContexts(used *flow.Value) (contexts []*flow.Value) {
	if ctx := lifetime.FromCaller(used); ctx != nil {
		contexts = append(contexts, ctx)
	}
	watches := func(n *flow.Node) bool {
		return n.Blocks() && lifetime.Any(n.Arms, func(arm *flow.Node) bool { return arm.Context() == used })
	}
	if lifetime.Lifelong(used) && lifetime.Above(r.loop.Head, watches) != nil {
		return append(contexts, used)
	}
	limit := lifetime.Limit(used)
	if limit == nil || !limit.Frame.Own {
		return contexts
	}
	if limit.Task == r.attempt.Task && limit.Dominates(r.loop.Head) {
		contexts = append(contexts, limit.Obj)
	}
	return contexts
}

// outlives returns the path back to the attempt, if nothing but the end of another context can stop the loop once ctx has ended; or nil.
func (r retry) outlives(f *judge.Function, ctx *flow.Value) *flow.Path {
	doomed := r.failure().Supposing(ctx)
	needsParent := func(n *flow.Node) bool {
		return n.Context() != nil && lifetime.Descends(ctx, n.Context()) && !lifetime.Descends(n.Context(), ctx)
	}
	escapes := func(n *flow.Node) bool { return !needsParent(n) && r.leavesOrWaits(n) }
	isDeadEnd := func(n *flow.Node) bool { return n == r.attempt || r.matchesOtherError(f, n) || needsParent(n) }
	if doomed.Search(lifetime.At(escapes), lifetime.At(isDeadEnd)) != nil || r.calleeMaySucceed(doomed) {
		return nil
	}
	return doomed.Reach(r.attempt, nil)
}

// leavesOrWaits reports whether n is out of the loop, or a wait for something new that is no part of the attempt.
func (r retry) leavesOrWaits(n *flow.Node) bool {
	if !r.loop.Contains(n) || len(n.Next) == 0 {
		return true
	}
	isApart := n.Frame.Own || n.Frame.Entered() != r.attempt.Frame.Entered()
	return n.Wait != nil && lifetime.Awaits(n) && isApart
}

// calleeMaySucceed reports whether the callee that makes the attempt, if there is one, can shrug off its failure.
func (r retry) calleeMaySucceed(doomed *flow.Path) bool {
	call := r.attempt.Frame.Entered()
	if call == nil || !lifetime.ReturnsError(call) {
		return false
	}
	returns := func(p *flow.Path) bool { return p.Op == flow.Return && p.Frame == call }
	return doomed.Search(func(p *flow.Path) bool { return returns(p) && !lifetime.Failed(p) }, returns) != nil
}

// matchesOtherError reports whether n finds the attempt's failure to be a well-known error that has nothing to do with contexts.
func (r retry) matchesOtherError(f *judge.Function, n *flow.Node) bool {
	sentinel := matchedSentinel(n)
	if sentinel == "" || n.Obj.Args[0] != lifetime.Failure(r.attempt) {
		return false
	}
	isCallers := r.attempt.Obj != nil && r.attempt.Obj.Kind == flow.Param
	if isCallers && models.PackageOf(sentinel) == models.PackageOf(f.Func.Name) {
		return true // no caller's function need give this package's error for the end of a context
	}
	return slices.Contains([]string{"os", "io/fs", "database/sql"}, models.PackageOf(sentinel)) && sentinel != models.SocketDeadline
}
