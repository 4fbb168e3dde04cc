package link

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// IsForEffect reports whether a use looks made to change something, and not to get an answer.
func (u *Use) IsForEffect() bool {
	if u.At.Op == outline.Wait || models.OnlyFetches(u.Last().Name) {
		return false
	}
	return u.At.Class == outline.Error || models.Executes(u.Last().Name)
}

// IsBestEffort reports whether a function below the holder carries on when its call on the path fails, and tells nobody.
func (h *Hold) IsBestEffort() bool {
	return slices.ContainsFunc(h.Calls()[1:], func(call *Node) bool {
		return call.Has(outline.Fails) && !call.Has(outline.Escalates) && !call.Func.Fails
	})
}

// IsLazy reports whether a use runs only until its result has been stored for later callers.
func (u *Use) IsLazy() bool { return u != nil && (u.At.Has(outline.Lazy) || u.Next.IsLazy()) }

// IsLazy is the same for the path from the holder.
func (h *Hold) IsLazy() bool { return h != nil && (h.Call.Has(outline.Lazy) || h.Above.IsLazy()) }

// FollowsWork reports whether, on the way to a call, its function has been through a slow call that may have changed something.
func (p *Program) FollowsWork(call *Node) bool {
	return slices.ContainsFunc(call.Func.Steps[:call.step], func(earlier *Node) bool {
		use := p.SlowUseBy(earlier)
		return use != nil && !models.OnlyFetches(use.Last().Name) && earlier.leadsTo(call)
	})
}

// leadsTo reports whether a later step of the same function can run after n.
func (n *Node) leadsTo(later *Node) bool {
	around := slices.Collect(later.Regions())
	for region := range n.Regions() {
		switch {
		case slices.Contains(around, region):
			return region.Kind != outline.Choice
		case region.Leaves:
			return false
		}
	}
	return true
}
