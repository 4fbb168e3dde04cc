package expiredctx

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/judge"
)

// testCleanup is work in a t.Cleanup function on a context that has ended with the test.
// What is not cleaned up spoils the tests that follow.
var testCleanup = judge.Form{
	Name:        "testcleanup",
	Harm:        judge.WrongResult,
	BreaksTests: true,
	Find: func(f *judge.Function) {
		for _, use := range lateUses(f) {
			if use.Task.Mode == flow.AfterTest && !use.closesAnyway() {
				use.suspect(f)
			}
		}
	},
}
