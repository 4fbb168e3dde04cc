package abandoned

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// blindLoop is work that polls or searches in a loop which looks at no signal.
var blindLoop = judge.Form{
	Name: "blindloop",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, d := range desertions(f) {
			if lifetime.Any(d.work.Nodes, hasContext) {
				continue // what matters then is which context it has
			}
			var blind *flow.Loop
			for _, head := range d.events(lifetime.Is(flow.Head)) {
				if blind != nil && blind.Contains(head) {
					continue
				}
				if lifetime.WatchesNothing(head.Loop) || onlyComputes(head.Loop) {
					blind = head.Loop
					d.suspect(f.LoopPos(blind), head, "loops without watching anything").
						Advise("have the loop watch a context that ends with the wait")
				}
			}
		}
	},
}

// onlyComputes reports whether a loop with no bound on its passes is a search that nothing outside it can end.
func onlyComputes(loop *flow.Loop) bool {
	return !loop.Counted && lifetime.Any(loop.Agains, (*flow.Node).Steps) && !lifetime.Any(loop.Nodes(), mayBringNews)
}

func mayBringNews(n *flow.Node) bool {
	isObject := func(arg *flow.Value) bool { return !arg.Class.Scalar() && arg.Class != sketch.Slice }
	switch {
	case n.Op == flow.Wait, lifetime.Rereads(n), lifetime.ReadsState(n), n.Model.Has(models.Clock):
		return true
	case lifetime.Unseen(n):
		return slices.ContainsFunc(n.Args, isObject) || lifetime.Failure(n) != nil || n.CalleeHas(sketch.Active)
	}
	return false
}
