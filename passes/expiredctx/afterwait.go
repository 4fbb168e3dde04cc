package expiredctx

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/judge"
)

// afterWait is work on the context of an errgroup after its Wait.
var afterWait = judge.Form{
	Name: "afterwait",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, use := range lateUses(f) {
			if use.end.Op == flow.Join && !use.closesAnyway() {
				use.suspect(f).Advise("give the group's context a name of its own, and pass the one that it was made from here")
			}
		}
	},
}
