package lostdeadline

import (
	"fmt"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
)

// background is Background or TODO given to a call that can take long, while a
// caller that holds a live context waits for it, however far up that caller is.
var background = judge.Form{
	Name:     "background",
	Harm:     judge.Hang,
	StartsAt: isBackground,
	Trace: func(t *judge.Trace) {
		use, hold := cutAt(t)
		if use == nil {
			return
		}
		t.Suspect("%s cuts %s off from the caller's context, so its deadline and cancellation do not apply", t.Site.Callee(), use.At.Callee())
		describe(t, use, hold).Needs(t.Reaches(use, hold), t.Owed(use, hold), t.Suffers(use, hold), t.Overlooked(use, hold), t.DelaysRequest(hold)).
			Advise("%s; if the call must outlast it, use context.WithoutCancel with a timeout", remedy(use, hold))
	},
}

func remedy(use *link.Use, hold *link.Hold) string {
	switch {
	case hold.Above == nil:
		return "pass on the context that is at hand"
	case hold.Distance() == 1 && use.IsByTwin():
		caller := hold.Calls()[0]
		return fmt.Sprintf("in %s, call %s with the context, in place of %s", link.ShortName(caller.Func.Name), models.Member(use.At.Name), models.Member(use.At.Func.Name))
	}
	return "take a context as a parameter, and have the callers pass theirs"
}

func isBackground(n *link.Node) bool { return n.IsCall(models.Background) }

// cutAt returns the slow use of the Background at the site, and the context that a caller holds meanwhile; or nil.
func cutAt(t *judge.Trace) (*link.Use, *link.Hold) {
	use := t.SlowUse(t.Site)
	if use == nil {
		return nil, nil
	}
	if t.IsKept(t.Site) {
		return nil, nil // it is for the life of an object, of which the call is only the set-up
	}
	hold := t.HolderBeyond(use.At, t.Site)
	if !hold.IsLive() {
		return nil, nil // there is nothing to lose
	}
	return use, hold
}

// describe adds the path from the deadline to the slow call, and what the harm needs.
func describe(t *judge.Trace, use *link.Use, hold *link.Hold) *judge.Trace {
	return t.StepsFrom(hold).Step(t.Site.Place(), "the chain is cut here").
		StepsAlong(use).Step(use.Last().Place(), "so %s goes on after that has ended", use.Last().Callee()).
		Needs(t.CanEnd(hold.Context, judge.MidRun), t.TakesLong(use.Last()), t.Outlasts(use, hold.Context)).UnlessMeant(hold.Calls()...)
}
