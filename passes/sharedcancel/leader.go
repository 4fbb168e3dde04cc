package sharedcancel

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// leader is inFlight for an entry that is kept out of sight: one branch waits for its error, and the other works that out.
var leader = judge.Form{
	Name: "leader",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		if sortsErrors(f) {
			return
		}
		for _, follower := range slices.Concat(f.All(flow.Recv), f.All(flow.Join)) {
			// In a loop, a follower takes its own turn after a failure.
			if follower.Frame.Own && follower.Loop == nil && lifetime.Awaits(follower) {
				suspectLeader(f, follower)
			}
		}
	},
}

func suspectLeader(f *judge.Function, follower *flow.Node) {
	isLeaders := func(n *flow.Node) bool {
		return n.Task == follower.Task && !n.Precedes(follower) && !follower.Precedes(n)
	}
	signals := lifetime.Filter(slices.Concat(f.All(flow.Close), f.All(flow.Subtract)), func(n *flow.Node) bool {
		return n.Obj.Matches(follower.Obj) && isLeaders(n)
	})
	if len(signals) == 0 {
		return
	}
	verdicts := lifetime.Filter(f.All(flow.Store), func(store *flow.Node) bool {
		return isLeaders(store) && isPassedOnBy(follower, store) && lifetime.Any(signals, store.Precedes)
	})
	for _, use := range lifetime.Filter(f.Nodes, func(n *flow.Node) bool { return isLeaders(n) && isUnderCaller(n) }) {
		comesOfUse := func(err *flow.Value) bool {
			if err.Kind == flow.ContextErr {
				return use.Op == flow.Recv && use.Dominates(err.Node)
			}
			return err.Class == sketch.Error && err.Node == use
		}
		verdict := lifetime.First(verdicts, func(store *flow.Node) bool { return store.Val.DependsOn(comesOfUse) })
		if verdict != nil {
			suspectUse(f, use, follower, failsAllWhoJoined).
				Step(follower, "later callers wait here").Step(use, "while only the first can cancel the work").
				Step(verdict, "its error is kept for all").Advise(adviseDetaching)
		}
	}
}

// isPassedOnBy reports whether a store sets the field whose error the follower returns, from the entry that it waits on.
func isPassedOnBy(follower, store *flow.Node) bool {
	if store.Val.Class != sketch.Error || store.Obj.Kind != flow.FieldAddr {
		return false
	}
	isRead := func(v *flow.Value) bool {
		return v.Kind == flow.Content && v.Args[0].Name == store.Obj.Name && slices.Contains(follower.Obj.Owners(), v.Args[0].Root())
	}
	return lifetime.AnyBelow(follower, func(ret *flow.Node) bool {
		return ret.Op == flow.Return && len(ret.Args) > 0 && ret.Args[len(ret.Args)-1].DependsOn(isRead)
	})
}
