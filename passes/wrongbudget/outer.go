package wrongbudget

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
)

// outer is a timeout that every caller cuts shorter.
var outer = judge.Form{
	Name:     "outer",
	Harm:     judge.Waste,
	StartsAt: func(n *link.Node) bool { return isTimeout(n) && n.Arg(0) != nil && n.Arg(1) != nil },
	Trace: func(t *judge.Trace) {
		own, _, known := link.Bounds(t.Values(t.Site.Arg(1)))
		if !known || own.IsSetting() {
			return
		}
		longest := slices.MaxFunc(t.Contexts(t.Site.Arg(0)), func(a, b link.Atom) int { return cmp.Compare(a.N, b.N) })
		if longest.N >= own.N || longest.Ending != link.ByDeadline {
			return // some caller allows it, has no deadline, or is out of sight
		}
		if isAdjustable(t, longest) {
			return // a generous default, under a limit that the user can raise
		}
		t.Suspect("this timeout of %v can never apply, because every caller allows at most %v", own.Duration(), longest.Duration()).
			Step(longest.Node.Place(), "the deadline above it is set here").Step(t.Site.Place(), "and a child cannot outlast its parent").
			Advise("raise the limit above it, or lower this one to what the work really gets")
	},
}

func isAdjustable(t *judge.Trace, ctx link.Atom) bool {
	return slices.ContainsFunc(t.Values(ctx.Node.Arg(1)), link.Atom.IsSetting)
}
