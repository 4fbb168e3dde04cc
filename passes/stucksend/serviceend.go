package stucksend

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// serviceEnd is a send of any of the other forms that is stranded only as a service ends, most often with its process.
var serviceEnd = judge.Form{
	Name: "serviceend",
	Harm: judge.Waste,
	Find: func(f *judge.Function) {
		report := func(strandings []stranding, suspect func(stranding)) {
			for _, s := range strandings {
				if s.isAtServiceEnd() {
					suspect(s)
				}
			}
		}
		report(strandedResults(f), stranding.suspectResult)
		report(strandedReplies(f), func(s stranding) { s.suspectSend(s.own.Obj) })
		report(strandedFutures(f), stranding.suspectFuture)
	},
}

func (s stranding) isAtServiceEnd() bool {
	switch ctx := s.expiry.Context(); {
	case s.expiry.Wait.Blocks() && len(s.expiry.Wait.Arms) == 1:
		return true // the waiter waits for nothing else
	case lifetime.Above(s.stuck, sparesOrderlyStop) != nil:
		return true
	case ctx == nil:
		return false
	case ctx.Kind == flow.Content && ctx.Args[0].Kind == flow.Global:
		return true // it is the program's own context
	}
	isScheduler := s.expiry.Context().Kind == flow.Param || lifetime.Any(s.expiry.Wait.Arms, (*flow.Node).Timed)
	return isScheduler && isOnlyWayOut(s.expiry)
}

// sparesOrderlyStop reports whether n finds that an error is not the one of a server that was shut down.
func sparesOrderlyStop(n *flow.Node) bool {
	differs := n.Op == flow.Assume && !n.Holds && n.Obj.Kind == flow.Compare
	return differs && n.Obj.Args[1].Sentinel() == models.ServerClosed
}

// isOnlyWayOut reports whether an expiry is the only way out of a loop that gives no result.
func isOnlyWayOut(expiry *flow.Node) bool {
	return expiry.Loop != nil && len(expiry.Loop.Exits()) == 1 && len(expiry.Frame.Func.Results) == 0
}
