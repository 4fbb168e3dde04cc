package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// These are the signs that code is meant not to heed the context that it holds.

// onlyLogsWithContext is asked of a loop's head. A loop with a fixed count may be cleanup, and one that nobody waits for a chore.
func (f *Function) onlyLogsWithContext(head *flow.Node) string {
	if head.Op != flow.Head || !head.Loop.Counted && !lifetime.Unawaited(head.Task) {
		return ""
	}
	if ctx := lifetime.AtHand(head); ctx != nil && lifetime.IsPassedOn(f.Graph, ctx) && !lifetime.MayBeWatched(f.Graph, ctx) {
		return "The function uses its context only for the values in it."
	}
	return ""
}

func (f *Function) optsOutOfLimit(dial *flow.Node) string {
	if !dial.Model.Has(models.Opens) || dial.Model.Twin == "" {
		return ""
	}
	test := lifetime.Above(dial, lifetime.Is(flow.Assume))
	if test == nil || lifetime.Sibling(test) == nil {
		return ""
	}
	isTested := func(arg *flow.Value) bool { return arg.Class == sketch.Duration && test.Obj.DependsOn(arg.MayBe) }
	isLimited := func(n *flow.Node) bool { return n.Model.Has(models.Remote) && slices.ContainsFunc(n.Args, isTested) }
	if lifetime.AnyBelow(lifetime.Sibling(test), isLimited) {
		return "This is the branch for when no timeout is wanted."
	}
	return ""
}

// heedsOtherContext is asked of the arm by which a wait sees a timeout that was made from nothing.
func (f *Function) heedsOtherContext(arm *flow.Node) string {
	limit, unused := arm.Context(), lifetime.AtHand(arm)
	if limit == nil || unused == nil || !lifetime.OnBackground(limit) {
		return ""
	}
	isKept := func(other *flow.Node) bool { return other.Context() != nil && lifetime.Lifelong(other.Context()) }
	if lifetime.Any(arm.Wait.Arms, isKept) && !lifetime.MayBeWatched(f.Graph, unused) {
		return "The function does no work under its caller's context, and this wait watches its owner's in place of it."
	}
	return ""
}
