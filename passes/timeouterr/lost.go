package timeouterr

import (
	"github.com/cancellint/cancellint/internal/judge"
)

// lost is any test, errors.Is included, of an error that does not contain the context's:
// text, a custom cause, a gRPC status, an exit status, or a type that cannot be unwrapped.
var lost = judge.Form{
	Name:        "lost",
	Harm:        judge.WrongResult,
	BreaksTests: true,
	Find: func(f *judge.Function) {
		for _, m := range misses(f) {
			if !m.unwraps {
				m.suspect(f)
			}
		}
	},
}
