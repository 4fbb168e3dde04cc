package hotretry

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// recursive is a function that answers a failed request by calling itself at once, with the same arguments.
var recursive = judge.Form{
	Name: "recursive",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, again := range f.All(flow.Call) {
			if again.Name != f.Func.Name || again.Frame.Caller != nil || !slices.Equal(again.Args, again.Frame.Args) {
				continue
			}
			attempt := lifetime.Above(again, lifetime.Has(models.Remote))
			if attempt == nil {
				continue
			}
			refusal := lifetime.Above(again, func(n *flow.Node) bool {
				return n.Op == flow.Assume && n.Holds && (n.Obj == lifetime.Failure(attempt) || testsStatus(n))
			})
			if refusal == nil || pausesOrMends(f, refusal, again) {
				continue
			}
			f.Suspect(again.Pos(), triedAtOnce, f.Callee(attempt.Site())).
				Step(attempt, "this can be refused").Step(again, "and this call repeats it with no pause").
				Advise("wait before each new try, longer each time, and give up after a few").CausedAt(attempt.Site())
		}
	},
}

// pausesOrMends reports whether the function waits before it calls itself, or changes something after the refusal.
func pausesOrMends(f *judge.Function, refusal, again *flow.Node) bool {
	return lifetime.Any(f.Nodes[:again.ID], func(n *flow.Node) bool {
		mends := lifetime.Acts(n) && !lifetime.Closes(n) && refusal.Precedes(n)
		return (n.Blocks() || mends) && n.Precedes(again)
	})
}
