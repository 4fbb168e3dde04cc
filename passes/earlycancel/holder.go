package earlycancel

import (
	"cmp"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/judge"
)

// holder is a returned object, function or channel that goes on using a context whose cancel the function defers.
var holder = judge.Form{
	Name: "holder",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, c := range casualties(f) {
			// A plain call of cancel is how such a holder is made to be finished from the start.
			if c.isContext() || c.isResult() || !c.isOnReturn() {
				continue
			}
			c.suspect(f, cmp.Or(holderNames[c.value.Kind], "the result that keeps it")).
				Advise("give the result a context that outlives this call, or hand the cancel function on with it")
		}
	},
}

var holderNames = map[flow.Kind]string{
	flow.Func:    "the returned function",
	flow.Channel: "the channel that is filled under it",
}
