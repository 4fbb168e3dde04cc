package earlycancel

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// beforeWait is a cancel that comes between the start of some jobs and the wait for them, where it belongs after the wait.
var beforeWait = judge.Form{
	Name: "beforewait",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, c := range cutoffs(f) {
			// A context with no timeout may be there only to stop the goroutines.
			if c.cancel.Deferred != nil || !c.cancel.Frame.Own || lifetime.Limit(c.ctx) != c.ctx.Node {
				continue
			}
			for _, task := range lifetime.WorkUnder(c.ctx) {
				if c.suspectBeforeWait(f, task) {
					break
				}
			}
		}
	},
}

// suspectBeforeWait reports whether the cancel cuts short a task that is then waited for.
func (c cutoff) suspectBeforeWait(f *judge.Function, task *flow.Task) bool {
	start, need := task.Origin, firstNeed(task, c.ctx)
	if need == nil || need.Op != flow.Call || start.Task != c.cancel.Task || !start.Frame.Own {
		return false
	}
	cut := flow.From(start).Reach(c.cancel, func(p *flow.Path) bool { return givesCauseToStop(p.Node, task) })
	if cut == nil {
		return false
	}
	joined := cut.Search(func(p *flow.Path) bool { return lifetime.Joins(p.Node, task) }, lifetime.At(lifetime.Is(flow.Again)))
	if joined == nil {
		return false
	}
	c.suspect(f, "%s is cancelled before the wait for work that has only just started under it, so that work fails").
		Step(start, "the work starts here").Step(c.cancel, "its context is cancelled").Step(need, "so this fails").Step(joined.Node, "before this waits for it").
		Advise("cancel after the wait").Along(joined).Needs(f.Heeds(need))
	return true
}

// givesCauseToStop reports whether the task may have done its job, or be of no more use, once its starter has passed n.
// Taking the next item, in the loop that starts a task for each, gives no cause.
func givesCauseToStop(n *flow.Node, task *flow.Task) bool {
	start := task.Origin
	if n.Op == flow.Wait {
		feedsLoop := start.Loop != nil && start.Loop.Contains(n) && n.Dominates(start) && len(n.Arms) == 1
		return !feedsLoop || slices.Contains(lifetime.Awaited(n.Arms...), task)
	}
	return lifetime.Works(n) || n.AssumesFailure()
}
