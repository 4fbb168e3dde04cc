package sharedcancel

import "github.com/cancellint/cancellint/internal/judge"

// flight is a call that callers share through singleflight, and that runs on the context of the first.
var flight = judge.Form{
	Name: "flight",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, share := range sharings(f) {
			if share.isOnce() {
				continue
			}
			for _, use := range share.uses(f) {
				suspectUse(f, use, share.Node, failsAllWhoJoined).
					Step(share.Node, "callers share one run").Step(use, "which only one of them can cancel").Advise(adviseDetaching).
					Needs(f.Spoils(use, share.inside), f.FailsAllWhoJoined(use))
			}
		}
	},
}
