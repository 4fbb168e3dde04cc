package earlyrelease

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// handler is a release after ServeHTTP of an http.TimeoutHandler, whose inner handler may run on.
var handler = judge.Form{
	Name: "handler",
	Harm: judge.BrokenLimit,
	Find: func(f *judge.Function) {
		if len(permits(f)) == 0 {
			return
		}
		for _, call := range lifetime.Filter(f.All(flow.Call), servesWithTimeout) {
			for _, p := range permits(f) {
				if p.claim.Dominates(call) {
					p.reportReleasesAfterHandler(call)
				}
			}
		}
	},
}

func servesWithTimeout(call *flow.Node) bool {
	abandons := func(v *flow.Value) bool { return v.Kind == flow.Result && v.Node.Model.Has(models.Abandons) }
	return call.Name == models.Serve && slices.ContainsFunc(lifetime.Sources(call.Graph(), call.Args[0]), abandons)
}

func (p permit) reportReleasesAfterHandler(call *flow.Node) {
	for _, release := range lifetime.Every(flow.From(call), lifetime.At(p.claim.GivenBack), nil) {
		if flow.Own(p.claim.Node, call, release.Node) {
			p.suspect(release.Node, call, nil, "when the handler's timeout passes").
				Advise("put the limit inside http.TimeoutHandler, not round it").Along(release)
		}
	}
}
