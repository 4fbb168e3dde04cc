package ignoreddone

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// doneCall is a call of Done whose channel is thrown away. Whatever was meant, it does nothing.
var doneCall = judge.Form{
	Name: "donecall",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) { findDoneCalls(f, false) },
}

// deferDone is "defer ctx.Done()", which stands where a cancel was meant.
var deferDone = judge.Form{
	Name:        "deferdone",
	Harm:        judge.Leak,
	BreaksTests: true,
	Find:        func(f *judge.Function) { findDoneCalls(f, true) },
}

func findDoneCalls(f *judge.Function, deferred bool) {
	for _, call := range f.All(flow.Call) {
		if !dropsResult(call, models.Done) || (call.Deferred != nil) != deferred {
			continue
		}
		name := f.Subject(call, "the context")
		found := f.Suspect(call.Pos(), "%s.Done only returns a channel: this call neither waits for %s nor cancels it", name, name).
			Advise("receive from the channel to wait, or call the cancel function to cancel")
		if ctx := call.Args[0]; ctx.Kind == flow.Derived {
			found.About(ctx.Node.Site())
		}
	}
}

// dropsResult reports whether n is the function's own call with an effect, and nothing reads what it gives.
func dropsResult(n *flow.Node, effect models.Effect) bool {
	isCall := n.Op == flow.Call && n.Model.Effect == effect
	return isCall && n.Flags&sketch.Unused != 0 && n.Frame.Own
}
