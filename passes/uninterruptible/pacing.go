package uninterruptible

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// pacing is a pause that spaces out messages or a fixed number of steps, and waits for nothing to change.
var pacing = judge.Form{
	Name: "pacing",
	Harm: judge.SlowShutdown,
	Find: func(f *judge.Function) {
		for wait, ctx := range blindPauses(f) {
			if onlyPaces(wait) {
				suspectPause(f, wait, ctx)
			}
		}
	},
}

func onlyPaces(wait *flow.Node) bool {
	loop := wait.Loop
	follows := func(pick func(*flow.Node) bool) bool {
		return lifetime.Above(wait, func(n *flow.Node) bool { return n == loop.Head || pick(n) }) != loop.Head
	}
	switch {
	case follows((*flow.Node).AssumesFailure):
		return false
	case follows(takesMessage):
		return true
	case lifetime.Duration(wait.Arms[0]).DependsOn((*flow.Value).Counts):
		return false // it backs off
	}
	return loop.Counted && !lifetime.Any(loop.Exits(), leavesOnNews)
}

// takesMessage reports whether n receives, in a wait that time or a context can end.
func takesMessage(n *flow.Node) bool {
	return n.Op == flow.Recv && n.Wait.Blocks() && lifetime.Awaits(n) && lifetime.Any(n.Wait.Arms, lifetime.Bounds)
}

// leavesOnNews reports whether a loop's exit is for something other than its count or a failure.
func leavesOnNews(exit *flow.Node) bool {
	return exit.Op == flow.Assume && !exit.Obj.DependsOn((*flow.Value).Counts) && !exit.AssumesFailure()
}
