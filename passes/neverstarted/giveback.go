package neverstarted

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// mayGiveBack reports whether n gives the claim back, or calls unseen code that can.
func (h holding) mayGiveBack(n *flow.Node) bool {
	claim := h.claim
	isUnseen := lifetime.Unseen(n) || n.Op == flow.Spawn && !n.Started.Seen()
	switch {
	case claim.GivenBack(n), n.Op == flow.Wait && lifetime.Any(n.Arms, claim.GivenBack):
		return true
	case decides(n):
		return true
	case claim.Kind == lifetime.Resource && n.Op != flow.Call:
		return lifetime.Releases(n) && n.Carries(claim.On)
	case claim.Kind == lifetime.Resource && lifetime.Closes(n) && n.Carries(claim.On):
		return true
	case !isUnseen || n.Model != (models.Model{}):
		return false
	}
	return h.isGivenTheMeans(n) || h.leadsToCleanup(n)
}

// decides reports whether n takes part in a race that settles who cleans up.
var decides = lifetime.Has(models.Decides)

// isGivenTheMeans reports whether unseen code gets what was claimed, or an owner of it with a method that gives it back.
func (h holding) isGivenTheMeans(n *flow.Node) bool {
	on := h.claim.On
	switch {
	case h.claim.Kind == lifetime.Resource:
		return false // code that is given a file most often only uses it
	case n.Carries(on), on.Local() && n.Carries(on.Root()):
		return true
	}
	isDynamic := n.Name == "" || n.Flags&sketch.Invoke != 0
	isOutside := isDynamic || models.PackageOf(n.Name) != models.PackageOf(h.Func.Name)
	return isOutside && slices.ContainsFunc(on.Owners(), n.Carries) && h.ownerOffersCleanup()
}

// ownerOffersCleanup reports whether the package has a function that is there to give the claim back:
// it takes nothing, and it is either exported or does no work.
func (h holding) ownerOffersCleanup() bool {
	homes := h.claim.On.Homes()
	return len(homes) > 0 && lifetime.Any(lifetime.EventsAndCallers(h.Graph, homes[0], h.claim.GivenBack), func(n *flow.Node) bool {
		g := n.Graph()
		if n.Task.Mode != flow.Main || n.Loop != nil || lifetime.Any(g.Nodes, h.claim.Retaken) {
			return false
		}
		return g.IsExported() || lifetime.Labour(n.Task) == nil
	})
}

// leadsToCleanup reports whether a call within the package, which was not looked into, may give the claim back.
func (h holding) leadsToCleanup(call *flow.Node) bool {
	switch {
	case call.Name == "" || !call.CalleeHas(sketch.Active):
		return false
	case models.PackageOf(call.Name) != models.PackageOf(h.Func.Name):
		return false
	case h.Package.Reaches(call.Name, h.Func.Name):
		return false // it starts over, and takes anew what it gives back
	}
	events, _ := lifetime.Peers(h.Graph, h.claim.On)
	return lifetime.Any(events, func(n *flow.Node) bool {
		return h.claim.Undoes(n) && h.Package.Reaches(call.Name, n.Graph().Func.Name)
	})
}

// callerMakesUp reports whether a caller in the package gives the claim back itself.
func (h holding) callerMakesUp() bool {
	if h.claim.Kind == lifetime.Resource || h.claim.Task.Mode != flow.Main {
		return false
	}
	type question struct{ claim *flow.Node }
	return flow.Remember(h.Graph, question{h.claim.Node}, func() bool {
		callers, _ := h.Package.Users(h.Func.Name)
		return slices.ContainsFunc(callers, func(g *flow.Graph) bool {
			if g.Func == nil || g.Func == h.Func {
				return false
			}
			own := lifetime.Filter(g.Tasks[0].Nodes, func(n *flow.Node) bool { return !n.Frame.Runs(h.Func) })
			return lifetime.Any(own, h.claim.GivenBack) && !lifetime.Any(own, h.claim.Retaken)
		})
	})
}
