package earlyrelease

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// launch is a release that follows the go statement, when the permit has covered nothing but that.
var launch = judge.Form{
	Name: "launch",
	Harm: judge.BrokenLimit,
	Find: func(f *judge.Function) {
		for _, p := range permits(f) {
			if len(p.covered) == 0 || len(p.claim.Carriers()) > 0 {
				continue // some task gives it back
			}
			for _, task := range p.covered {
				for _, release := range p.releasesOnLaunch(task) {
					p.study(p.suspect(release.Node, nil, task.Origin, "as soon as the goroutine has started"), release, task)
				}
			}
		}
	},
}

// releasesOnLaunch returns the paths from the claim through the start of a task to a release, with no set-up or wait on the way.
func (p permit) releasesOnLaunch(task *flow.Task) []*flow.Path {
	if task.Parent() != p.claim.Task || lifetime.Any(lifetime.Nodes(task), p.claim.GivenBack) {
		return nil
	}
	setsUp := func(q *flow.Path) bool {
		waits := q.Blocks() && !lifetime.Any(q.Arms, p.claim.GivenBack)
		return q.Node != task.Origin && (waits || q.Op == flow.Spawn || lifetime.Works(q.Node))
	}
	start := flow.From(p.claim.Node).Reach(task.Origin, func(q *flow.Path) bool { return setsUp(q) || p.claim.GivenBack(q.Node) })
	if start == nil {
		return nil
	}
	return slices.DeleteFunc(lifetime.Every(start, lifetime.At(p.claim.GivenBack), setsUp), func(release *flow.Path) bool {
		return !flow.Own(p.claim.Node, task.Origin, release.Node)
	})
}
