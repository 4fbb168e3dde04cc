package wrongbudget

import (
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
)

// client is a timeout for one request, which the client's own Timeout cuts shorter.
var client = judge.Form{
	Name:     "client",
	Harm:     judge.WrongResult,
	StartsAt: func(n *link.Node) bool { return isTimeout(n) && n.Arg(1) != nil },
	Trace: func(t *judge.Trace) {
		own, _, known := link.Bounds(t.Values(t.Site.Arg(1)))
		use := t.SoleUse(t.Site)
		if !known || use == nil || !use.Last().IsRequest() {
			return // a budget for several requests is rightly longer than that of each
		}
		limit := t.ClientLimit(use.Last())
		if limit.Lacking || limit.Unknown || len(limit.Timeouts) != 1 {
			return
		}
		least, longest, known := link.Bounds(t.Values(limit.Timeouts[0].Arg(0)))
		if !known || least.N == 0 || longest.IsSetting() {
			return
		}
		if longest.N > own.N/margin {
			return // a little more than the client allows is a backstop
		}
		t.Suspect("this timeout of %v can never apply, because the client gives up after %v", own.Duration(), longest.Duration()).
			Step(limit.Timeouts[0].Place(), "the client's limit is set here").Step(t.Site.Place(), "the call is meant to get longer").
			StepsAlong(use).Step(use.Last().Place(), "but this ends at the shorter of the two").
			Advise("leave the client without a Timeout and limit each call by its context, or use another client for this call")
	},
}

// margin is how many times longer than the client's a timeout must be to show that the call is meant to take longer.
const margin = 2
