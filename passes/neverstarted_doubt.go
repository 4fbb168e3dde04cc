package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// callerMakesUp reports whether a caller in the package gives the claim back itself.
func (c *checker) callerMakesUp(claim lifetime.Claim) bool {
	callers, _ := c.Package.Users(c.Func.Name)
	return claim.Kind != lifetime.Resource && claim.Task.Mode == flow.Main && slices.ContainsFunc(callers, func(g *flow.Graph) bool {
		if g.Func == nil {
			return false
		}
		own := lifetime.Filter(g.Tasks[0].Nodes, func(n *flow.Node) bool { return !n.Frame.Runs(c.Func) })
		return anyOf(own, claim.GivenBack) && !anyOf(own, claim.Retaken)
	})
}

// goesWithResult reports whether the function chooses to succeed with the claim held, for another function to give back later.
func (c *checker) goesWithResult(claim lifetime.Claim, leak *flow.Path, fork *flow.Node) bool {
	ret := leak.Departure()
	if ret == nil || !lifetime.ReturnsError(ret.Frame) || lifetime.Failed(ret) || fork.Op != flow.Assume || !fork.Frame.Own || len(claim.On.Homes()) == 0 {
		return false
	}
	return anyOf(c.eventsAndCallers(claim.On.Homes()[0], claim.GivenBack), func(n *flow.Node) bool {
		isPartOfThis := slices.ContainsFunc(c.Tasks, func(t *flow.Task) bool { return lifetime.Runs(t, n.Graph().Func) })
		return !isPartOfThis && !anyOf(n.Graph().Nodes, claim.Retaken)
	})
}

// ownerStops reports whether a fork is the signal that the owner of a limit, or of a registry whose entries are awaited here, has stopped.
func ownerStops(claim lifetime.Claim, fork *flow.Node) bool {
	if fork.Op != flow.Recv || fork.Obj.Kind != flow.Content || !lifetime.Stops(fork) {
		return false
	}
	return claim.Limits() || claim.Kind == lifetime.Entry && anyOf(fork.Wait.Arms, func(arm *flow.Node) bool { return arm.Op == flow.Recv && claim.Val.Holds(arm.Obj) })
}

// restsOnEarlierFlag reports whether a path misses the hand-off by a flag that was worked out before the claim, and may have decided that too.
func restsOnEarlierFlag(claim lifetime.Claim, leak *flow.Path, passes func(*flow.Node) bool) bool {
	return leak.Passes(func(n *flow.Node) bool {
		if n.Op != flow.Assume || n.Obj.Class != sketch.Bool || n.Obj.Kind != flow.Choice || !lifetime.AnyBelow(lifetime.Sibling(n), passes) {
			return false
		}
		flag := leak.Last(nodeIn(n)).Value(n.Obj)
		return flag.Before(claim.Node) && lifetime.Above(claim.Node, lifetime.Is(flow.Assume)) != nil
	})
}

// findsStopped reports whether a resource is lost only if it comes at the very moment at which its server stops.
func findsStopped(claim lifetime.Claim, fork *flow.Node) bool {
	return claim.Kind == lifetime.Resource && fork.Op == flow.Recv && fork.Context() == nil && !fork.Wait.Blocks() && len(fork.Wait.Arms) == 2
}

// defersRemoval reports whether n defers a callee that removes the entry, unless it finds it gone or replaced.
func (h handOff) defersRemoval(n *flow.Node) bool {
	return n.Op == flow.Defer && n.Name != "" && h.claim.Kind == lifetime.Entry && anyOf(h.claim.OwnReturns(), func(removal *flow.Node) bool {
		return removal.Deferred == n
	})
}
