package falsesuccess

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// skippedTask is a task of an errgroup that skips its share of the results without an error, so that Wait gives nil.
// That is right if another task has failed, but the caller's context can end too.
var skippedTask = judge.Form{
	Name: "skippedtask",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, expiry := range lifetime.Filter(lifetime.Expiries(f.Graph), endsWithCaller) {
			task := expiry.Task
			if expiry.Loop != nil || expiry.Frame != task.Frame() || !expiry.Frame.Own {
				continue
			}
			if expiry.Wait.Blocks() && !lifetime.Any(expiry.Wait.Arms, lifetime.Awaits) {
				continue // it only waits for the end, or pauses
			}
			skip := verdict{f, expiry, task.Frame()}.skips()
			if skip == nil || !lifetime.Any(task.Nodes, func(n *flow.Node) bool { return contributes(n) && expiry.Wait.Precedes(n) }) {
				continue
			}
			join, success := succeedsAfter(f, task)
			if success == nil {
				continue
			}
			f.Suspect(skip.Pos(), "when %s, the function returns a nil error with its work skipped, so its caller takes that for success", f.Expiry(expiry)).
				Step(expiry, "the task gives up here").Step(join, "so this sees no failure").Step(success.Node, "and part of the result is missing").
				Advise(adviseContextError).CausedAt(join.Site()).About(expiry.Pos()).
				Along(skip, success).Needs(f.GivesUp(expiry, judge.MidRun))
		}
	},
}

// skips returns the path on which a task returns nil straight after the expiry, and leaves no trace; or nil.
func (v verdict) skips() *flow.Path {
	if !lifetime.ReturnsError(v.frame) {
		return nil
	}
	return flow.From(v.expiry).Search(v.returnsNil, func(p *flow.Path) bool {
		records := p.Op == flow.Store && !p.Private()
		return records || lifetime.Acts(p.Node) || lifetime.Branches(p.Node)
	})
}

// contributes reports whether n puts a result in something, or an element of something, that was made before its task started.
func contributes(n *flow.Node) bool {
	if n.Op != flow.Store && n.Op != flow.Put {
		return false
	}
	target := n.Obj
	if lifetime.IsElement(target) {
		target = target.Args[0]
	}
	return n.Frame.Own && !isError(n.Val) && target.Before(n.Task.Entry)
}

// succeedsAfter returns the Wait for a task, and the path from it on which results are returned with no look at a context; or nil.
func succeedsAfter(f *judge.Function, task *flow.Task) (*flow.Node, *flow.Path) {
	join := lifetime.First(f.All(flow.Join), func(n *flow.Node) bool { return n.Frame.Own && lifetime.Joins(n, task) })
	if join == nil || lifetime.Failure(join) == nil {
		return nil, nil
	}
	if len(join.Frame.Func.Results) < 2 || !lifetime.ReturnsError(join.Frame) {
		return nil, nil
	}
	checks := func(p *flow.Path) bool { return usesContext(p.Node) || p.Op == flow.Wait || p.Model.Has(models.Polls) }
	return join, flow.From(join).Granting(lifetime.Failure(join), flow.No).Search(verdict{f, join, join.Frame}.returnsNil, checks)
}
