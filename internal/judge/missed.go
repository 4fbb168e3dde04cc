package judge

import (
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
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

// ownerHasStopped reports whether a branch is taken only once the owner of what was claimed is finished.
// A count or a lock is still wanted then, by whoever waits for the shutdown.
func ownerHasStopped(claim lifetime.Claim, turn *flow.Node) bool {
	cancelsOwner := func(n *flow.Node) bool { return n.Op == flow.Cancel && n.Obj.Kind == flow.Content }
	switch ctx := turn.Context(); {
	case claim.Kind == lifetime.Entry && lifetime.AnyBelow(turn, cancelsOwner):
		return true
	case claim.Kind == lifetime.Entry && ctx != nil:
		return lifetime.Lifelong(ctx)
	case ctx != nil:
		barsClaims := claim.Wait != nil && lifetime.Any(claim.Wait.Arms, func(arm *flow.Node) bool { return arm.Context() == ctx })
		return barsClaims && ctx.Kind == flow.Content && haveOneOwner(ctx, claim.On)
	case turn.Op != flow.Recv:
		return false
	case claim.Kind == lifetime.Resource:
		return !turn.Wait.Blocks() && len(turn.Wait.Arms) == 2 // it is lost only if it comes at the very moment of the stop
	case claim.Limits() || claim.Kind == lifetime.Entry:
		return (isStopSignal(turn) || standsBesideStop(turn)) && haveOneOwner(turn.Obj, claim.On) && !stopCollects(claim, turn)
	}
	return false
}

// isStopSignal reports whether n sees the close of a channel that is kept in a field or package variable.
func isStopSignal(n *flow.Node) bool {
	return n.Op == flow.Recv && n.Obj.Kind == flow.Content && lifetime.Stops(n)
}

// standsBesideStop reports whether an arm takes a signal that another package gives, in a wait that the owner's own stop also ends.
func standsBesideStop(arm *flow.Node) bool {
	if arm.Obj.Kind != flow.Content || arm.Flags&sketch.Unused == 0 || arm.Timed() {
		return false
	}
	events, _ := lifetime.Peers(arm.Graph(), arm.Obj)
	return !lifetime.Any(events, lifetime.Is(flow.Send, flow.Close)) && lifetime.Any(arm.Wait.Arms, isStopSignal)
}

// haveOneOwner reports whether two values are parts of one object, or are both the package's.
func haveOneOwner(x, y *flow.Value) bool {
	xs, ys := x.Owners(), y.Owners()
	x, y = xs[len(xs)-1], ys[len(ys)-1]
	return x.MayBe(y) || x.Kind == flow.Global && y.Kind == flow.Global
}

// stopCollects reports whether a function that gives the signal goes on to take the permits, as a way to wait for the work.
func stopCollects(claim lifetime.Claim, signal *flow.Node) bool {
	events, _ := lifetime.Peers(signal.Graph(), signal.Obj)
	return lifetime.Any(events, func(stop *flow.Node) bool {
		return stop.Op == flow.Close && lifetime.Any(stop.Following(), claim.Retaken)
	})
}
