package timeouterr

import (
	"github.com/cancellint/cancellint/internal/judge"
)

// wrapped is == or a switch on an error that has the context's inside it.
var wrapped = judge.Form{
	Name:        "wrapped",
	Harm:        judge.WrongResult,
	BreaksTests: true,
	Find: func(f *judge.Function) {
		for _, m := range misses(f) {
			// A comparison in another package is reported where it stands, by the form afar.
			if m.unwraps && m.test.Local() {
				m.suspect(f).Fix("Use errors.Is", useErrorsIs(f.Source, m.test))
			}
		}
	},
}
