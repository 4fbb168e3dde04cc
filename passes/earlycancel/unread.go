package earlycancel

import "github.com/cancellint/cancellint/internal/judge"

// unread is a plain call of cancel between getting a body, rows or a stream and reading or returning it.
var unread = judge.Form{
	Name: "unread",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, c := range casualties(f) {
			if c.isResult() && c.cancel.Deferred == nil {
				c.suspectResult(f)
			}
		}
	},
}
