package earlyrelease

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// waiter is a release by a task that has stopped waiting for the work, here or in a callee, even after a grace period.
var waiter = judge.Form{
	Name: "waiter",
	Harm: judge.BrokenLimit,
	Find: func(f *judge.Function) {
		if len(permits(f)) == 0 {
			return
		}
		leaving := map[*flow.Task][]lifetime.Abandonment{}
		for _, a := range lifetime.Abandonments(f.Graph) {
			leaving[a.Work] = append(leaving[a.Work], a)
		}
		for _, p := range permits(f) {
			for _, work := range p.covered {
				for _, a := range leaving[work] {
					p.reportReleasesAfter(a)
				}
			}
		}
	},
}

func (p permit) reportReleasesAfter(a lifetime.Abandonment) {
	if !p.claim.Precedes(a.Expiry) {
		return
	}
	when := "when " + p.Expiry(a.Expiry)
	isOver := func(q *flow.Path) bool { return a.IsOver(q) || p.claim.Retaken(q.Node) }
	for _, release := range lifetime.Every(flow.From(a.Expiry), lifetime.At(p.claim.GivenBack), isOver) {
		if !flow.Own(p.claim.Node, a.Expiry, release.Node) || preventsStart(release, a.Work) {
			continue
		}
		found := p.suspect(release.Node, a.Expiry, a.Work.Origin, when).Needs(p.CanTurn(a.Expiry), p.RunsOn(a, release))
		p.study(found, release, a.Work)
	}
}

// preventsStart reports whether the path has won a race that the work must win before it does anything.
func preventsStart(release *flow.Path, work *flow.Task) bool {
	labour := lifetime.Labour(work)
	return release.Passes(decides) && labour != nil && lifetime.Above(labour, decides) != nil
}
