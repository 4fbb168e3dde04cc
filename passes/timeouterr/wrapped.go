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
			// The form afar reports a comparison in another package where it stands,
			// but cannot see what a dependency wraps.
			isWrappedElsewhere := !m.position().IsValid() || m.source != nil && !m.source.Local()
			if m.unwraps && (m.test.Local() || isWrappedElsewhere) {
				m.suspect(f).Fix("Use errors.Is", useErrorsIs(f.Source, m.test))
			}
		}
	},
}
