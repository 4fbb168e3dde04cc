package wrongbudget

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// pause is a pause between attempts that is longer than the limit round them all, so that there is only ever one.
var pause = judge.Form{
	Name: "pause",
	Harm: judge.WrongResult,
	StartsAt: func(n *link.Node) bool {
		return n.AnyLoop() != nil && n.Watched() != nil && len(n.Args) == 2 && timerOf(n) != nil
	},
	Trace: func(t *judge.Trace) {
		length, _, known := link.Bounds(t.Values(timerOf(t.Site).Arg(0)))
		longest := slices.MaxFunc(t.Contexts(t.Site.Watched()), func(a, b link.Atom) int { return cmp.Compare(a.N, b.N) })
		if !known || length.IsSetting() || longest.N > length.N {
			return
		}
		if isAdjustable(t, longest) || madeInEachPass(longest.Node, t.Site) {
			return
		}
		t.Suspect("this pause of %v uses up the limit of %v round it, so the loop never gets past it", length.Duration(), longest.Duration()).
			Step(longest.Node.Place(), "the limit is set here").Step(t.Site.Place(), "and always ends this wait").
			Advise("pause for less than the limit, or raise the limit")
	},
}

// timerOf returns the timer among the cases of a wait, or nil.
func timerOf(wait *link.Node) *link.Node {
	if i := slices.IndexFunc(wait.Args, func(arm *link.Node) bool { return arm.IsCall(models.After, models.NewTimer) }); i >= 0 && wait.Op == outline.Wait {
		return wait.Args[i]
	}
	return nil
}

func madeInEachPass(ctx, wait *link.Node) bool {
	return ctx.Func == wait.Func && ctx.AnyLoop() == wait.AnyLoop()
}
