package freshbudget

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// queued is a wait for a turn, with no limit, before a timeout that the caller supplied starts to run.
var queued = judge.Form{
	Name: "queued",
	Harm: judge.BrokenLimit,
	Find: func(f *judge.Function) {
		for _, start := range callersTimeouts(f) {
			for queueing := range start.Dominators() {
				if queueing.Task != start.Task || !isQueueing(f, queueing) || !flow.Own(queueing, start) {
					continue
				}
				f.Suspect(queueing.Site(), "this wait for a turn has no limit and comes before %s starts to run, so the call can take far longer", f.Source.Name(start.Val.Pos)).
					Step(queueing, "callers queue here for any time").Step(start, "the clock starts only here").
					Advise("start the timeout first, and wait for the turn under it").CausedAt(start.Site())
			}
		}
	},
}

// callersTimeouts returns the events that start a timeout whose length is a parameter of the function.
func callersTimeouts(f *judge.Function) []*flow.Node {
	return lifetime.Filter(slices.Concat(f.All(flow.Derive), f.All(flow.StartTimer)), func(start *flow.Node) bool {
		frame := start.Task.Frame()
		switch {
		case start.Val == nil || start.Val.Kind != flow.Param:
			return false
		case start.Val.Frame != frame || !frame.Own:
			return false
		case start.Op == flow.Derive:
			return start.Model.Has(models.Timed)
		}
		return lifetime.Any(lifetime.Expiries(f.Graph), func(expiry *flow.Node) bool { return expiry.Timer() == start.Obj })
	})
}

// isQueueing reports whether an arm, with no other way out, takes a shared permit or hands in a request whose reply is then awaited.
func isQueueing(f *judge.Function, arm *flow.Node) bool {
	if arm.Wait == nil || !lifetime.Alone(arm) || arm.Obj.Local() {
		return false
	}
	takesPermit := func(claim lifetime.Claim) bool {
		return claim.Node == arm && claim.Limits() && lifetime.Any(f.Nodes, claim.GivenBack)
	}
	isReply := func(recv *flow.Node) bool {
		return recv.Obj.Kind == flow.Channel && recv.Task == arm.Task && arm.Val.Holds(recv.Obj)
	}
	return slices.ContainsFunc(lifetime.Claims(f.Graph), takesPermit) || arm.Op == flow.Send && lifetime.Any(f.All(flow.Recv), isReply)
}
