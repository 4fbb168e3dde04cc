package uninterruptible

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// call is a request, query or dial that is not given the context.
var call = judge.Form{
	Name: "call",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, c := range blindCalls(f) {
			if !c.isCommand() {
				c.offerFix(f, c.suspect(f, stalls, adviseTwin(c.Node)).
					Needs(f.EndsDuring(c.blocking, c.ctx), f.Outstays(c.blocking, c.ctx), f.WorksUnder(c.ctx)).UnlessMeant(c.Node))
			}
		}
	},
}

const stalls = "a stalled peer holds this up after cancellation"

const adviceWithoutTwin = "use a form of the call that takes a context, or make it in a goroutine and select on Done"

func adviseTwin(n *flow.Node) string {
	switch {
	case n.Model.IsDeclaredSlow():
		return adviceWithoutTwin
	case n.Model.Twin == "NewRequestWithContext" && n.Model.Has(models.Remote):
		return "make the request with NewRequestWithContext, and send it with a client's Do"
	case n.Model.Has(models.Opens) && models.Owner(n.Name) == "":
		return "use a Dialer's DialContext"
	case n.Model.Twin == models.Member(n.Name):
		return "use net.DefaultResolver." + n.Model.Twin
	}
	return "use " + n.Model.Twin
}
