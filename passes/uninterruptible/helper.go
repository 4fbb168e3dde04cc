package uninterruptible

import (
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// helper is a call to another machine, with neither a context nor a timeout of its own, in a function that takes
// no context, while a caller that holds one waits for it, however far up that caller is.
var helper = judge.Form{
	Name:     "helper",
	Harm:     judge.Hang,
	StartsAt: func(n *link.Node) bool { return n.Op == outline.Call && n.Held == nil && n.Model.IsBlind() },
	Trace: func(t *judge.Trace) {
		blocking := t.Site
		if t.Site.Model.Has(models.Carries) {
			use := t.SlowUse(t.Site)
			if use == nil {
				return
			}
			blocking = use.Last()
		}
		if !blocking.IsRequest() || t.Site.Has(outline.Go|outline.Defer|outline.Aftermath) {
			return
		}
		hold := t.Holder(t.Site)
		if hold == nil || !t.ClientLimit(blocking).None() {
			return
		}
		advice := "use " + t.Site.Model.Twin
		if t.Site.Model.IsDeclaredSlow() {
			advice = adviceWithoutTwin
		}
		t.Suspect("%s has no context and no timeout, so a stalled peer holds up a caller whose context has ended", t.Site.Callee()).
			StepsFrom(hold).Step(t.Site.Place(), "the context does not get here").Step(blocking.Place(), "so nothing ends the call").
			Advise("take a context as a parameter, and %s", advice).
			Needs(t.HeldCanEnd(hold), t.TakesLong(blocking)).UnlessMeant(hold.Calls()...)
	},
}
