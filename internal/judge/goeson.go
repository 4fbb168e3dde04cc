package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
)

// GoesOn answers: does the process go on after the function has left by this path?
func (f *Function) GoesOn(exit *flow.Path) Answer {
	failing := lifetime.LeavesFailing(exit)
	answer := f.goesOn(lifetime.Outcome(exit), failing, maxCallers)
	if answer.truth != flow.Maybe {
		return answer
	}
	q := f.about(report.GoesOn, exit.Task.Frame())
	q.Failing = failing
	return answer.asking(exit.Task.Mode == flow.Goroutine, q)
}

// reachGoesOn is GoesOn for what the link knows of a function.
func reachGoesOn(reach link.Reach, failing bool) Answer {
	switch {
	case reach.Frequency == link.Often:
		return reachRepeats(reach)
	case reach.Fatal && failing:
		return no("The error goes up to main, which exits.")
	}
	return mayGoOn
}

var mayGoOn = unknown("Whether the process goes on depends on callers that are out of sight.")

func (f *Function) goesOn(n *flow.Node, failing bool, depth int) Answer {
	if again := f.repeats(n, 0); again.truth == flow.Yes {
		return again
	}
	switch {
	case n.Task.Mode == flow.Goroutine:
		return mayGoOn
	case f.IsMain(n.Task) || f.Source.InCommand(n.Site()):
		return no("The process exits next.")
	case n.Task.Mode != flow.Main || depth == 0:
		return mayGoOn
	}
	callee := n.Graph()
	return byCallers(callee, mayGoOn, func(call lifetime.Call) Answer {
		answer := f.goesOn(call.Node, failing, depth-1)
		if answer.truth == flow.No && !failing && worksOn(call, callee) {
			return yes("The program has more to do after it.")
		}
		return answer
	})
}

// worksOn reports whether a caller waits or works after a call has returned, other than to tidy up.
func worksOn(call lifetime.Call, callee *flow.Graph) bool {
	return call.Loop != nil || lifetime.Any(call.Following()[1:], func(n *flow.Node) bool {
		isCallers := !n.Frame.Runs(callee.Func) && n.Deferred == nil
		return isCallers && (n.Blocks() || lifetime.Works(n))
	})
}
