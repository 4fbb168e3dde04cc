package ignoreddone

import (
	"go/ast"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/syntax"
)

// notices returns the arms that see a context end, and for whose sequel the function answers.
func notices(f *judge.Function) []*flow.Node {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() []*flow.Node {
		return lifetime.Filter(lifetime.Expiries(f.Graph), func(arm *flow.Node) bool {
			return arm.Context() != nil && len(arm.Wait.Arms) > 1 && isOwnAffair(arm) && lifetime.Near(arm)
		})
	})
}

// isOwnAffair leaves out the arms in a callee's goroutines, and those that the form noreturn reports.
func isOwnAffair(arm *flow.Node) bool {
	return arm.Task.Frame().Own && !lifetime.Any(arm.Next, dropsErr)
}

// harmfulEnding says how ctx must end for one more step of work to matter. When a service's
// own context ends, so does the interest in its work. Any other may stand for a user's Ctrl-C.
func harmfulEnding(ctx *flow.Value) judge.Ending {
	if lifetime.Lifelong(ctx) {
		return judge.MidRun
	}
	return judge.AtAll
}

// mayReturn reports whether the function has a return that only the arm leads to.
func mayReturn(arm *flow.Node) bool {
	return lifetime.AnyBelow(arm, func(n *flow.Node) bool { return n.Op == flow.Return && n.Frame == arm.Frame.Owner() })
}

// endsInStrayBreak reports whether an arm is a case of a select in a loop, and ends in a bare break.
func endsInStrayBreak(f *judge.Function, arm *flow.Node) bool {
	if arm.Loop == nil || !arm.Local() {
		return false
	}
	clause, ok := syntax.Enclosing[*ast.CommClause](f.Source, arm.Pos())
	return ok && syntax.StrayBreak(clause) != nil
}

func isData(result sketch.Class) bool { return result != sketch.Error && result != sketch.Bool }

// suspectUnwaited describes a wait that has ended early, and the work that counts on it.
func suspectUnwaited(f *judge.Function, arm *flow.Node, work *flow.Path, ending judge.Ending) {
	f.Suspect(arm.Site(), "the result of %s is not acted on, so once %s the code goes on without having waited", f.Callee(arm.Site()), f.Expiry(arm)).
		Step(arm, "the wait can end early here").StepAt(work.Site(), "this runs as if it had not").
		Advise("stop if the wait fails").
		Along(work).Needs(f.GivesUp(arm, ending), f.CountsOnWait(work, arm))
}
