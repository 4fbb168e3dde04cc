package freshbudget

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// aside is a step, timed from Background, that is beside the caller's job: it has the form of cleanup, or sets up something that lasts.
var aside = judge.Form{
	Name: "aside",
	Harm: judge.SlowShutdown,
	Find: func(f *judge.Function) {
		for _, s := range unrootedSteps(f) {
			if s.isAside(f) {
				s.suspect(f)
			}
		}
	},
}

func (s step) isAside(f *judge.Function) bool {
	return !decidesResult(s.work) || s.buildsWhatIsKept(f) || onlyReadsValues(f, s.callers)
}

// decidesResult reports whether the outcome of work can make the function fail, as that of cleanup does not.
func decidesResult(work *flow.Node) bool {
	failure := lifetime.Failure(work)
	if failure == nil && work.Op != flow.Recv && !work.Model.Has(models.Bound) {
		return false
	}
	return failing(work).Search(func(p *flow.Path) bool {
		fails := p.Ends() && lifetime.Failed(p) || lifetime.RefusesRequest(p.Node)
		return fails && (failure == nil || heeds(p, failure))
	}, nil) != nil || givesResult(work)
}

// heeds reports whether a path has tested an error, or ends by passing it on.
func heeds(p *flow.Path, failure *flow.Value) bool {
	comesOfIt := func(v *flow.Value) bool { return v.DependsOn(failure.MayBe) }
	return slices.ContainsFunc(p.Args, comesOfIt) || p.Passes(func(n *flow.Node) bool { return n.Op == flow.Assume && comesOfIt(n.Obj) })
}

// givesResult reports whether the function can return what the work gives.
func givesResult(work *flow.Node) bool {
	return len(work.Results) > 1 && lifetime.Any(work.Graph().Carrying(work.Results[0]), func(ret *flow.Node) bool {
		return ret.Ends() && len(ret.Args) > 1 && ret.Args[0] == work.Results[0]
	})
}

// buildsWhatIsKept reports whether a call under the step's timeout makes something that outlives the function.
func (s step) buildsWhatIsKept(f *judge.Function) bool {
	return lifetime.Any(f.All(flow.Store), func(keeper *flow.Node) bool {
		return isKeeping(keeper) && !keeper.Val.Class.Scalar() && keeper.Val.DependsOn(func(v *flow.Value) bool {
			isBuilt := v.Kind == flow.Result && len(v.Node.Results) > 1 && v == v.Node.Results[0]
			return isBuilt && !v.Class.Scalar() && lifetime.Watches(v.Node, s.derive.Obj)
		})
	})
}

// onlyReadsValues reports whether a function that gives no data takes values from ctx, and does no work under it, as cleanup does.
func onlyReadsValues(f *judge.Function, ctx *flow.Value) bool {
	if ctx.Class != sketch.Context || len(ctx.Frame.Results) > 1 {
		return false
	}
	type question struct{ *flow.Value }
	works := func(n *flow.Node) bool {
		return n.Op != flow.Call || lifetime.Watches(n, ctx) && lifetime.Failure(n) != nil
	}
	return flow.Remember(f.Graph, question{ctx}, func() bool {
		given := lifetime.Filter(f.Nodes, func(n *flow.Node) bool { return slices.Contains(n.Args, ctx) || n.Context() == ctx })
		return len(given) > 0 && !lifetime.Any(given, works)
	})
}
