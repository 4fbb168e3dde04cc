package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// GoesAhead answers: does the work at the end of a path from an arm take place, although the arm's context has ended?
func (f *Function) GoesAhead(work *flow.Path, arm *flow.Node) Answer {
	watches := func(other *flow.Node) bool { return lifetime.Watches(other, arm.Context()) }
	waitsAgain := func(n *flow.Node) bool { return n != arm.Wait && n.Blocks() && lifetime.Any(n.Arms, watches) }
	if work.Passes(waitsAgain) {
		return no("A wait that comes before the work gives up on the same context.")
	}
	return yes("Nothing looks at the context again before the work.")
}

// CountsOnWait answers: is the work at the end of a path the worse for the wait that the arm has cut short?
func (f *Function) CountsOnWait(work *flow.Path, arm *flow.Node) Answer {
	if last := work.Last(lifetime.At(lifetime.Is(flow.Recv))); last.Loop != nil && !last.Loop.Contains(work.Node) {
		return no("The wait was for the next pass of the loop, and there is none.")
	}
	if work.Passes(func(n *flow.Node) bool { return letsCancellationThrough(n, work.Node) }) {
		return no("The code tells context.Canceled from other errors, and lets only that through to the work.")
	}
	heeds := func(p *flow.Path) bool {
		isGivenContext := p.Op == flow.Call && p.CalleeHas(sketch.Active) && len(lifetime.Given(p.Node)) > 0
		return isGivenContext || lifetime.Watches(p.Node, arm.Context())
	}
	doesOther := func(p *flow.Path) bool { return !heeds(p) && !onlyPrepares(p.Node) }
	if heeds(work) || onlyPrepares(work.Node) && work.Search(heeds, doesOther) != nil {
		return no("What comes next takes or checks the same context, and so fails anyway.")
	}
	if isLastPass(work, arm) {
		return no("Only the rest of one pass comes early: the loop then looks at the same context, and leaves.")
	}
	if isCheckedFirst(work, arm.Context()) {
		return no("The function checks the context itself before its main work.")
	}
	return yes("The work does not look at the context.")
}

// isLastPass reports whether the work follows a pause in a loop, which cannot come round again without giving up on the same context.
func isLastPass(work *flow.Path, arm *flow.Node) bool {
	pauses := func(other *flow.Node) bool { return other.Timed() || other.Op == flow.Pace }
	if work.Loop == nil || !lifetime.Any(arm.Wait.Arms, pauses) {
		return false
	}
	leaves := func(other *flow.Node) bool {
		return lifetime.Watches(other, arm.Context()) && flow.From(other).Reach(arm.Wait, nil) == nil
	}
	givesUp := func(n *flow.Node) bool { return n != arm.Wait && lifetime.Any(n.Arms, leaves) }
	return lifetime.Any(work.Loop.Nodes(), givesUp) && flow.From(arm).Search(lifetime.Among(arm.Wait), lifetime.At(givesUp)) == nil
}

// letsCancellationThrough reports whether a test finds context.Canceled, and its other outcome leads away from the work.
func letsCancellationThrough(test, work *flow.Node) bool {
	if !lifetime.FindsCanceled(test) {
		return false
	}
	other := lifetime.Sibling(test)
	return other != nil && !other.Precedes(work)
}

// onlyPrepares reports whether n does no more than work out the input of what follows.
func onlyPrepares(n *flow.Node) bool {
	switch {
	case !lifetime.Acts(n):
		return n.Op != flow.Again
	case n.Op != flow.Call || len(n.Results) != 1 || n.Flags&sketch.Unused != 0:
		return false
	}
	return lifetime.Failure(n) == nil
}

// isCheckedFirst reports whether only preliminaries lie between a path and a check of ctx that has work behind it.
func isCheckedFirst(from *flow.Path, ctx *flow.Value) bool {
	checks := func(p *flow.Path) bool { return p.Frame.Own && p.Context() == ctx && !p.Wait.Blocks() }
	doesOther := func(p *flow.Path) bool { return !onlyPrepares(p.Node) && !mayOnlyValidate(p.Node) }
	if doesOther(from) {
		return false
	}
	check := from.Search(checks, doesOther)
	return check != nil && lifetime.AnyBelow(check.Wait, func(n *flow.Node) bool { return lifetime.Works(n) || n.Blocks() })
}

// mayOnlyValidate reports whether n calls a function of this package that gives only an error, and waits for nothing.
func mayOnlyValidate(n *flow.Node) bool {
	switch {
	case n.Op != flow.Call || len(n.Results) != 1 || n.Flags&(sketch.Invoke|sketch.Unused) != 0:
		return false
	case n.CalleeHas(sketch.Active):
		return false
	}
	return models.PackageOf(n.Name) == models.PackageOf(n.Graph().Func.Name)
}
