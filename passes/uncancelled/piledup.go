package uncancelled

import (
	"github.com/cancellint/cancellint/internal/judge"
)

// piledup is a cancel that is deferred inside a loop with no bound on its passes.
var piledup = judge.Form{
	Name: "piledup",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, d := range derivations(f) {
			repeat := d.losses().repeat
			deferral := d.deferral(repeat)
			if deferral == nil {
				continue
			}
			d.suspect(deferral.Site(), repeat, "the deferred cancel of %s waits for the loop to end, so contexts pile up with every pass", d.name()).
				StepAt(d.Site(), "each pass makes a new context").
				Step(deferral.Node, "and leaves it live until the function returns").
				Advise("cancel once each pass's work is done, or move the loop's body into a function of its own")
		}
	},
}
