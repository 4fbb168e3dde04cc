package earlycancel

import "github.com/cancellint/cancellint/internal/judge"

// result is a body, rows, a stream or a started command that outlives the function which defers its cancel.
// It works while the data is small enough to be buffered, and so makes a test flaky too.
var result = judge.Form{
	Name:        "result",
	Harm:        judge.WrongResult,
	BreaksTests: true,
	Find: func(f *judge.Function) {
		for _, c := range casualties(f) {
			if c.isResult() && c.cancel.Deferred != nil {
				c.suspectResult(f)
			}
		}
	},
}
