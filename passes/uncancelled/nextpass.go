package uncancelled

import (
	"github.com/cancellint/cancellint/internal/judge"
)

// nextpass is a loop that makes a new context while that of its last pass is live.
var nextpass = judge.Form{
	Name: "nextpass",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, d := range derivations(f) {
			repeat := d.losses().repeat
			if repeat == nil || d.deferral(repeat) != nil {
				continue
			}
			c := d.suspect(d.Site(), repeat, "the cancel function of %s is replaced by the next pass before it is called, so the context %s", d.name(), d.lingers()).
				StepAt(d.Site(), "each pass makes a new context").
				Step(lastBranch(repeat), "this path repeats the loop without cancelling it").
				Advise("cancel the old context before making the next")
			if !d.givesFunction() {
				c.Advise("%s", d.remedy().advice)
			}
			if d.vetLoss() != nil {
				c.VetReports()
			}
		}
	},
}
