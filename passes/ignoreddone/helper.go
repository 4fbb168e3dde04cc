package ignoreddone

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// helper is a call of a helper that does nothing but look at the context, and whose answer is thrown away.
var helper = judge.Form{
	Name: "helper",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, arm := range notices(f) {
			call := arm.Frame.Entered()
			switch {
			case call == nil || len(call.Results) != 1 || call.Flags&sketch.Unused == 0:
				continue
			case arm.Wait.Blocks() || arm.Deferred != nil:
				continue // it is no check ahead of the work
			case lifetime.Any(call.During(arm.Task), isWorthACall):
				continue
			}
			f.Suspect(arm.Site(), "the result of %s is thrown away, so the code goes on after %s", f.Callee(arm.Site()), f.Expiry(arm)).
				Step(arm, "cancellation is noticed here").Advise("stop if it says that the context has ended").
				Needs(f.GivesUp(arm, judge.AtAll))
		}
	},
}

// isWorthACall reports whether a helper may be called for the sake of n, and not for its answer.
func isWorthACall(n *flow.Node) bool {
	if n.Wait != nil && lifetime.Awaits(n) {
		return true
	}
	return lifetime.Acts(n) || n.Op == flow.Call && n.Model.Effect == models.None
}
