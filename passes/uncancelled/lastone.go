package uncancelled

import "github.com/cancellint/cancellint/internal/judge"

// lastone is a method that cancels the context of the call before, where nothing cancels that of the last call.
// Its owner most often lasts as long as the process.
var lastone = judge.Form{
	Name: "lastone",
	Harm: judge.Waste,
	Find: func(f *judge.Function) {
		for _, k := range unsettled(f) {
			if k.isNeverCalled() && k.isRestart() && !k.hasConstructor() {
				k.suspectNeverCalled()
			}
		}
	},
}
