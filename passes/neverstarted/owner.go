package neverstarted

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// A stop is a wait, in a method of an object, that only work launched by another of its functions can end.
type stop struct {
	*judge.Function
	arm     *flow.Node
	starter lifetime.Starter
}

// stops returns those of the function. A later wait is left out if an earlier one blocks first.
func stops(f *judge.Function) []stop {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (all []stop) {
		owner := models.Owner(f.Func.Name)
		if owner == "" {
			return nil
		}
		for _, arm := range f.Tasks[0].Nodes {
			if !awaitsOwnWork(arm, owner) || len(lifetime.CallsWithin(f.Graph, owner)) > 0 {
				continue // a private step is judged with the tests that its callers make
			}
			isFirst := !slices.ContainsFunc(all, func(s stop) bool { return s.arm.Dominates(arm) })
			if starter, ok := lifetime.StarterOf(arm); isFirst && ok {
				all = append(all, stop{f, arm, starter})
			}
		}
		return all
	})
}

// awaitsOwnWork reports whether an arm is the only way out of a wait, on a field of the receiver, for work to end or to take a signal.
func awaitsOwnWork(arm *flow.Node, owner string) bool {
	if arm.Loop != nil || !lifetime.AwaitsEnd(arm) {
		return false
	}
	owners := arm.Obj.Owners()
	if holder := owners[len(owners)-1]; holder.Kind != flow.Param || holder.Int != 0 || len(arm.Obj.Homes()) != 1 {
		return false
	}
	for frame := arm.Frame; !frame.Own; frame = frame.Caller {
		if token.IsExported(models.Member(frame.Func.Name)) {
			return false // it is a matter for that method
		}
	}
	return models.Owner(arm.Obj.Homes()[0]) == owner && (arm.Op != flow.Join || isCountedFromBirth(arm))
}

// isCountedFromBirth reports whether a constructor raises a group for work that it does not launch.
func isCountedFromBirth(join *flow.Node) bool {
	adds := lifetime.EventsAndCallers(join.Graph(), join.Obj.Homes()[0], func(n *flow.Node) bool { return n.Op == flow.Add && n.Obj.Matches(join.Obj) })
	return lifetime.Any(adds, func(n *flow.Node) bool { return n.Obj.Local() && len(n.Graph().Tasks) == 1 })
}

// hangsIn returns a path on which the method comes to its wait when the object is in a state, or nil.
func (s stop) hangsIn(state lifetime.State) *flow.Path {
	return flow.From(s.arm.Task.Entry).Reach(s.arm, func(p *flow.Path) bool { return state.MayBar(p.Node) || mayLaunch(p.Node) })
}

// mayLaunch reports whether n may set work going after all.
func mayLaunch(n *flow.Node) bool {
	return n.Op == flow.Spawn || n.Op == flow.Call && n.CalleeHas(sketch.Busy) && models.PackageOf(n.Name) == models.PackageOf(n.Graph().Func.Name)
}

// startsAtBirth reports whether the starter is no method, but makes the object itself.
func (s stop) startsAtBirth() bool {
	return models.Owner(s.starter.Func.Name) != models.Owner(s.Func.Name)
}

// names returns what the user calls the starter and the method that waits.
func (s stop) names() (start, stop string) {
	return models.Member(s.starter.Func.Name), models.Member(s.Func.Name)
}
