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
		return !flow.Own(p.claim.Node, task.Origin, release.Node) || p.isWorksOwn(release.Node, task)
	})
}

// isWorksOwn reports whether a release was deferred before the claim, by a function that the task runs too.
// It then gives back the permit that the function was itself started with.
func (p permit) isWorksOwn(release *flow.Node, task *flow.Task) bool {
	deferral := release.Deferred
	if deferral == nil || !deferral.Dominates(p.claim.Node) {
		return false
	}
	recurs := func(n *flow.Node) bool { return n.Op == flow.Call && n.Name == deferral.Frame.Func.Name }
	return task.Func != nil && task.Func.RunsIn(deferral.Frame) || lifetime.Any(task.Nodes, recurs)
}
