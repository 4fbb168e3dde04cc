package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// Spoils answers: does a failure of this work change the outcome of the job, which is some events, that it is part of?
func (f *Function) Spoils(work *flow.Node, job []*flow.Node) Answer {
	spoils := yes("The outcome depends on the call.")
	err := lifetime.Failure(work)
	isOtherWork := func(n *flow.Node) bool { return n != work && (lifetime.StartsWork(n) || n.Op == flow.Spawn) }
	if work.Op != flow.Call || err == nil || !lifetime.Any(job, isOtherWork) {
		return spoils
	}
	isResult := func(v *flow.Value) bool { return v.Kind == flow.Result && v.Node == work }
	failureAbove := lifetime.NearestAbove(func(n *flow.Node) bool { return n.AssumesFailure() && n.Obj.DependsOn(err.MayBe) })
	shows := func(p *flow.Path) bool {
		if !lifetime.Acts(p.Node) && p.Op != flow.Return && p.Op != flow.Store {
			return false
		}
		return failureAbove(p.Node) != nil || slices.ContainsFunc(p.Operands(), func(v *flow.Value) bool { return v != nil && v.DependsOn(isResult) })
	}
	isBesideThePoint := func(p *flow.Path) bool {
		return p.ID > job[len(job)-1].ID || findsOtherError(p.Node)
	}
	if flow.From(work).Granting(err, flow.Yes).Search(shows, isBesideThePoint) != nil {
		return spoils
	}
	return no("The rest of the work goes on as if the call had not failed.")
}

// findsOtherError reports whether n finds an error to be a known one that is not a context's.
func findsOtherError(n *flow.Node) bool {
	if n.Op != flow.Assume || !n.Holds || n.Obj.Kind != flow.Compare {
		return false
	}
	sentinel := n.Obj.Args[1].Sentinel()
	return sentinel != "" && models.PackageOf(sentinel) != "context"
}
