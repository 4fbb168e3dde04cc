package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

// GoesOn answers: does the process go on after the function has left by this path?
func (f *Function) GoesOn(exit *flow.Path) Answer {
	return f.goesOn(lifetime.Outcome(exit), lifetime.LeavesFailing(exit), maxCallers)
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
