package latewait

import (
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// unbounded is any wait with no limit after an expiry, though nothing shows that it cannot end.
var unbounded = judge.Form{
	Name: "unbounded",
	Harm: judge.SlowShutdown,
	Find: func(f *judge.Function) {
		for _, a := range aftermaths(f) {
			if !lifetime.Expires(a.expiry) {
				continue // a request to stop has no deadline to keep
			}
			f.Suspect(a.wait.Pos(), "after %s, %s has no limit", f.Expiry(a.expiry), f.Waited(a.wait)).
				Step(a.expiry, "time is up here").Step(a.wait, "yet this can take any time").
				Advise("give this wait a timeout of its own").
				CausedAt(a.expiry.Pos()).Along(a.way).Needs(f.GivesUp(a.expiry, judge.AtAll), f.HoldsUp(a.wait))
		}
	},
}
