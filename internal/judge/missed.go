package judge

import (
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Missed answers: will anything feel the want of a claim that is never given back?
// The branch that loses it, and the path from there, may be nil.
func (f *Function) Missed(claim lifetime.Claim, turn *flow.Node, lost *flow.Path) Answer {
	leaves := lost != nil && lost.Op == flow.Exit && lost.Task == claim.Task
	switch {
	case turn != nil && ownerHasStopped(claim, turn):
		return no("On this path its owner has stopped, so nobody asks for it again.")
	case turn != nil && lost != nil && rewritesEntry(claim, turn, lost):
		return no("On this path the entry is written anew, so it is meant to stay.")
	case turn != nil && lost != nil && weighsGivingBack(claim, turn, lost):
		return no("This path has its own cleanup, under a test that may say whether anything is due.")
	case turn != nil && lost != nil && mayEndProgram(turn, lost):
		return no("On this path an error goes to a call that ends the program if there is one.")
	case leaves && isAwaitedOnlyOnceStarted(claim, lost):
		return no("The start fails, and the count is awaited only by a method that waits for the end of what has started.")
	case goesWithItsTable(claim):
		return no("The entry is in a table that other code drops whole.")
	case leaves && (f.IsMain(claim.Task) || claim.Kind >= lifetime.Entry):
		return f.GoesOn(lost)
	case claim.Kind == lifetime.Count:
		return countIsAwaited(claim)
	}
	again := f.Repeats(claim.Node)
	if again.truth == flow.No && claim.Kind < lifetime.Entry {
		return unknown("It is taken only once here, but other code may ask for it.")
	}
	return again
}

// rewritesEntry reports whether a branch records its outcome under the key that it does not remove.
func rewritesEntry(claim lifetime.Claim, turn *flow.Node, lost *flow.Path) bool {
	return claim.Kind == lifetime.Entry && lost.Passes(func(n *flow.Node) bool {
		return n != claim.Node && claim.Retaken(n) && turn.Dominates(n)
	})
}

// weighsGivingBack reports whether, after the branch, a path goes round a cleanup by a test of shared state that could go either way.
func weighsGivingBack(claim lifetime.Claim, turn *flow.Node, lost *flow.Path) bool {
	return lost.Last(func(p *flow.Path) bool {
		if p.Op != flow.Assume || p.Node == turn || p.Before == nil || !turn.Dominates(p.Node) {
			return false
		}
		isOpen := p.Before.Truth(p.Obj) == flow.Maybe && (p.Obj.Kind == flow.Found || lifetime.ReadsState(p.Node))
		other := lifetime.Sibling(p.Node)
		return isOpen && other != nil && lifetime.AnyBelow(other, claim.GivenBack)
	}) != nil
}

// mayEndProgram reports whether the branch goes on to end the program if an earlier error is not nil, as a call of must or check does.
func mayEndProgram(turn *flow.Node, lost *flow.Path) bool {
	isEarlierError := func(v *flow.Value) bool { return v.Class == sketch.Error && v.Kind == flow.Choice && v.Before(turn) }
	return lost.Passes(func(n *flow.Node) bool {
		switch {
		case n == turn, !turn.Dominates(n):
			return false
		case n.Op == flow.Assume && !n.Holds && isEarlierError(n.Obj):
			failed := lifetime.Sibling(n)
			return failed == nil || flow.From(failed).Search(lifetime.IsExit, nil) == nil
		}
		return n.MayExitOnError() && slices.ContainsFunc(n.Args, isEarlierError)
	})
}

// isAwaitedOnlyOnceStarted reports whether a Start that fails loses a count for which only its object's Wait waits.
// As with a command, that is not called after such a failure. A Stop or Close is.
func isAwaitedOnlyOnceStarted(claim lifetime.Claim, lost *flow.Path) bool {
	start := claim.Graph()
	if claim.Kind != lifetime.Count || models.Member(start.Func.Name) != "Start" || !lifetime.LeavesFailing(lost) {
		return false
	}
	events, all := lifetime.Peers(start, claim.On)
	joins := lifetime.Filter(events, lifetime.Is(flow.Join))
	return all && len(joins) > 0 && !lifetime.Any(joins, func(join *flow.Node) bool {
		wait := join.Graph()
		if wait.Func.Name != models.Owner(start.Func.Name)+".Wait" {
			return true
		}
		return callAfterFailedStart(wait, start) != nil || lifetime.Any(wait.Nodes, func(n *flow.Node) bool { return signalsOwnStop(n) && n.Precedes(join) })
	})
}

// goesWithItsTable reports whether an entry is, or is in, one of a registry's tables, as for one connection,
// and a function that has no part in this call removes such tables.
func goesWithItsTable(claim lifetime.Claim) bool {
	if claim.Kind != lifetime.Entry {
		return false
	}
	g := claim.Graph()
	return slices.ContainsFunc(claim.On.Homes(), func(home string) bool {
		registry, isInTable := strings.CutSuffix(home, "[]")
		if isTable := claim.Val.Kind == flow.Group && claim.Val.Class == sketch.Map; !isTable && !isInTable {
			return false
		}
		events, _ := g.Package.Events(registry)
		return lifetime.Any(events, func(n *flow.Node) bool {
			isSame := func(own *flow.Node) bool { return own.Pos() == n.Pos() }
			return n.Op == flow.Delete && n.Obj.LivesAt(registry) && !lifetime.Any(g.All(flow.Delete), isSame)
		})
	})
}

func countIsAwaited(claim lifetime.Claim) Answer {
	events, _ := lifetime.Peers(claim.Graph(), claim.On)
	if join := lifetime.First(events, lifetime.Is(flow.Join)); join != nil {
		return yes("Something waits for the count to reach zero.").shownAt(join.Pos(), "this waits for the count")
	}
	return unknown("Who waits for the count is out of sight.")
}

// AwaitedForEver answers, for a count that is lost only as its owner stops: does a wait for it have no other way out?
func (f *Function) AwaitedForEver(claim lifetime.Claim) Answer {
	events, all := lifetime.Peers(claim.Graph(), claim.On)
	isUnlimited := func(n *flow.Node) bool {
		return n.Op == flow.Join && (lifetime.HoldsUpCaller(n.Task) || len(lifetime.Expiries(n.Graph())) == 0)
	}
	if all && !lifetime.Any(events, isUnlimited) {
		return no("Whoever waits for the count gives up at a limit.")
	}
	return countIsAwaited(claim)
}
