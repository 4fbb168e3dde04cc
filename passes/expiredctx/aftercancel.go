package expiredctx

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/judge"
)

// afterCancel is work on a context whose cancel function has been called.
var afterCancel = judge.Form{
	Name: "aftercancel",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, use := range lateUses(f) {
			if use.end.Op != flow.Cancel || use.closesAnyway() {
				continue
			}
			found := use.suspect(f)
			// A deferred call or another task cannot simply be moved before the cancel.
			if use.Deferred == nil && use.Task == use.end.Task {
				found.Advise("cancel only after this call, or give it a context that is still live")
			}
		}
	},
}
