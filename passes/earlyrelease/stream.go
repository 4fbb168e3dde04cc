package earlyrelease

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// stream is a release by a function that returns a stream which it has opened under the permit, and whose work goes on as it is read.
var stream = judge.Form{
	Name: "stream",
	Harm: judge.BrokenLimit,
	Find: func(f *judge.Function) {
		for _, p := range permits(f) {
			if len(p.claim.OwnReturns()) == 0 {
				continue
			}
			for _, open := range lifetime.Every(p.claim.Held(), lifetime.At(opensStream), lifetime.At(p.claim.GivenBack)) {
				p.reportReleasesUnder(open)
			}
		}
	},
}

func opensStream(n *flow.Node) bool {
	isOpened := n.Flags&sketch.Streams != 0 || n.Model.Has(models.Remote) && n.Model.Has(models.Bound)
	return n.Op == flow.Call && isOpened && len(n.Results) > 0
}

// isPartOf reports whether v holds a stream, or is its body.
func isPartOf(v, opened *flow.Value) bool {
	return slices.ContainsFunc(v.Held(), func(held *flow.Value) bool {
		return held == opened || held.Class == sketch.Interface && slices.Contains(held.Owners(), opened)
	})
}

// reportReleasesUnder follows a stream that has been opened to the releases on the way to its return.
func (p permit) reportReleasesUnder(open *flow.Path) {
	opened := open.Results[0]
	if failure := lifetime.Failure(open.Node); failure != nil {
		open = open.Granting(failure, flow.No)
	}
	isOver := func(q *flow.Path) bool {
		isPart := func(arg *flow.Value) bool { return isPartOf(arg, opened) }
		uses := q.Op == flow.Call && (lifetime.Closes(q.Node) || q.Model.Has(models.Reads|models.Draws)) && slices.ContainsFunc(q.Args, isPart)
		return uses || q.AssumesNil(opened) || q.Op == flow.Recv && q.Obj.MayBe(opened) || p.claim.Retaken(q.Node)
	}
	returnsIt := func(q *flow.Path) bool {
		ret := q.Departure()
		isIt := func(v *flow.Value) bool { return isPartOf(ret.Value(v), opened) }
		return q.Op == flow.Exit && ret != nil && slices.ContainsFunc(ret.Args, isIt)
	}
	for _, release := range lifetime.Every(open, lifetime.At(p.claim.GivenBack), isOver) {
		if exit := release.Search(returnsIt, isOver); exit != nil && flow.Own(p.claim.Node, release.Node, open.Node) {
			p.suspect(release.Node, lifetime.Outcome(exit), open.Node, "as the open stream is returned").
				Advise("give it back when the stream is closed or ends, and here only if it fails to open").Along(exit)
		}
	}
}
