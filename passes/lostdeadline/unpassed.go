package lostdeadline

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// unpassed is a timeout context that is made and then not passed on: the work after it runs on its parent.
var unpassed = judge.Form{
	Name:     "unpassed",
	Harm:     judge.Hang,
	StartsAt: func(n *link.Node) bool { return n.IsCall(models.Derive) && n.Model.Has(models.Timed) && isUnused(n) },
	Trace: func(t *judge.Trace) {
		for _, call := range t.Site.Later() {
			use := t.SlowUseBy(call)
			if use == nil {
				continue
			}
			t.Suspect("the context with this timeout is never passed on, so the limit does not apply to %s", call.Callee()).
				Step(t.Site.Place(), "the limit is set here").Step(call.Place(), "but this gets another context").
				StepsAlong(cmp.Or(use.Next, use)).Step(use.Last().Place(), "so %s can outlast the limit", use.Last().Callee()).
				Advise("pass the new context on").Needs(t.TakesLong(use.Last()))
			return
		}
	},
}

// isUnused reports whether nothing is done with a new context, save to cancel it or to read its values and deadline.
func isUnused(derive *link.Node) bool {
	isCancel := func(user *link.Node) bool { return user.Op == outline.Result }
	return !slices.Contains(derive.Func.Results, derive) && !slices.ContainsFunc(derive.Users, func(user *link.Node) bool { return !isCancel(user) })
}
