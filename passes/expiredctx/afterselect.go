package expiredctx

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// afterSelect is a shutdown that follows a select, and hangs off the context whose end is one of that select's cases.
var afterSelect = judge.Form{
	Name: "afterselect",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, arm := range lifetime.Expiries(f.Graph) {
			ctx := arm.Context()
			if ctx == nil || !arm.Frame.Own || !arm.Wait.Blocks() || len(arm.Wait.Arms) < 2 {
				continue
			}
			isLast := func(use *flow.Node) bool {
				follows := use.Task == arm.Task && use.Deferred == nil && use.Loop == nil && arm.Wait.Dominates(use) && !arm.Dominates(use)
				return follows && isStartedOn(use, ctx) && isDoomed(f, use, ctx, arm) && (tidiesUp(use) || graceOf(use, arm) != nil)
			}
			uses := lifetime.Filter(lifetime.Watchers(f.Graph, ctx), isLast)
			if len(uses) == 0 {
				continue
			}
			for _, use := range lifetime.ReachEach(flow.From(arm).Supposing(ctx), uses) {
				lateUse{use, ctx, arm}.suspect(f).Step(graceOf(use.Node, arm), "its timeout hangs off the context that has ended")
			}
		}
	},
}

// graceOf returns the event, after the arm, that gives work a timeout; or nil.
func graceOf(work, arm *flow.Node) *flow.Node {
	for _, ctx := range startedOn(work) {
		if limit := lifetime.Limit(ctx); limit != nil && limit.Frame.Own && arm.Precedes(limit) {
			return limit
		}
	}
	return nil
}
