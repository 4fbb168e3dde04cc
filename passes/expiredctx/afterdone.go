package expiredctx

import "github.com/cancellint/cancellint/internal/judge"

// afterDone is work, most often cleanup, on a context that the function has seen to end:
// by Done, by Err, or in the function that context.AfterFunc runs.
var afterDone = judge.Form{
	Name: "afterdone",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, use := range lateUses(f) {
			if use.followsDone() && !use.closesAnyway() {
				use.suspect(f)
			}
		}
	},
}
