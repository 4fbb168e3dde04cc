package nodeadline

import (
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// call is a request to another machine, on a serving or polling path, for which no deadline, client timeout or cancellation exists.
var call = judge.Form{
	Name:     "call",
	Harm:     judge.Hang,
	StartsAt: mayBeRequest,
	Trace: func(t *judge.Trace) {
		site := t.Site
		switch ctx := site.First(outline.Context); {
		case !site.IsRequest() || site.Has(outline.Opens):
			return // a stream is meant to last
		case ctx != nil && !t.NeverEnds(ctx):
			return
		case !t.ClientLimit(site).None():
			return
		case t.IsHeld(site):
			return // there is a context to pass, which lostdeadline or uninterruptible says
		case !site.Func.Reach().IsServing() && site.Loop(outline.Endless) == nil:
			return // a one-shot command can be interrupted, and a library's user may bring a client
		}
		t.Suspect("nothing limits %s, so a peer that stops answering holds it for ever", site.Callee()).
			StepsOfReach(site).Step(site.Place(), "this has no deadline, and its client no timeout").
			Advise("make the call under a context with a timeout, or give its client one").
			Needs(t.Repeats(site), t.TakesLong(site), t.HoldsUpOthers(site))
	},
}

// mayBeRequest includes a call that only the link can know to be one, through an interface that stands for a client.
func mayBeRequest(n *link.Node) bool {
	return n.IsRequest() || n.Op == outline.Call && n.Has(outline.Invoke) && models.Member(n.Name) == "Do"
}
