package expiredctx

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// headStart is a timeout that starts before a wait for the signal to stop, and is used after it.
var headStart = judge.Form{
	Name: "headstart",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		waits := lifetime.Filter(f.Nodes, hasNoLimit)
		if len(waits) == 0 {
			return
		}
		for _, derive := range f.All(flow.Derive) {
			if !derive.Model.Has(models.Timed) || derive.Model.Has(models.Absolute) && !derive.Val.DependsOn(lifetime.ReadsClock) {
				continue
			}
			if wait, use := useAfterService(f, derive, waits); use != nil && flow.Own(derive, wait, use) {
				f.Suspect(derive.Site(), "the timeout of %s starts before a wait with no limit, so it has most often passed when %s gets it", f.ContextName(derive.Obj), f.Callee(use.Pos())).
					Step(wait, "this lasts until the program is told to stop").Step(use, "and this needs a live context").
					Advise("start the timeout after the wait").Needs(f.Heeds(use))
			}
		}
	},
}

// hasNoLimit reports whether n serves requests, or is a wait of the package's own with no timer.
func hasNoLimit(n *flow.Node) bool {
	return n.Model.Has(models.Listens) || n.Blocks() && n.Local() && !lifetime.Any(n.Arms, (*flow.Node).Timed)
}

// useAfterService returns the first work under a new context that always follows one of the waits, if that lasts as long as a service.
func useAfterService(f *judge.Function, derive *flow.Node, waits []*flow.Node) (wait, use *flow.Node) {
	ctx := derive.Obj
	for _, wait := range waits {
		sharesLimit := func(arm *flow.Node) bool { return arm.Context() != nil && lifetime.Descends(arm.Context(), ctx) }
		if !derive.Dominates(wait) || lifetime.Any(wait.Arms, sharesLimit) {
			continue
		}
		for _, use := range lifetime.Watchers(f.Graph, ctx) {
			if wait.Dominates(use) && lifetime.StartsWork(use) && isStartedOn(use, ctx) && lastsUntilStop(f, wait, use) {
				return wait, use
			}
		}
	}
	return nil, nil
}

// isStartedOn reports whether n begins work under a context that is sure to end with ctx.
func isStartedOn(n *flow.Node, ctx *flow.Value) bool {
	return slices.ContainsFunc(startedOn(n), func(used *flow.Value) bool { return slices.Contains(lifetime.CertainLineage(used), ctx) })
}

// lastsUntilStop reports whether a wait that always comes before a use is over only when the program or service is to stop.
func lastsUntilStop(f *judge.Function, wait, use *flow.Node) bool {
	isStop := func(arm *flow.Node) bool {
		switch {
		case arm.Op != flow.Recv:
			return false
		case arm.Context() != nil:
			return lifetime.Limit(arm.Context()) == nil && (len(wait.Arms) == 1 || arm.Dominates(use) || tidiesUp(use))
		}
		return f.Source.IsProcessSignals(f.Source.Subject(arm.Pos())) || !arm.Obj.Local() && arm.Flags&sketch.Unused != 0 && tidiesUp(use)
	}
	return wait.Op == flow.Call || lifetime.Any(wait.Arms, func(arm *flow.Node) bool { return isStop(arm) && arm.Precedes(use) })
}

// tidiesUp reports whether work is, or is part of, a call that stops something.
func tidiesUp(work *flow.Node) bool { return isThrough(work, models.TidiesUp) }
