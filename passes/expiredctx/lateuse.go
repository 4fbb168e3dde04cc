package expiredctx

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// A lateUse is work that is started on a context which is sure to have ended.
type lateUse struct {
	*flow.Path // to the work
	ended      *flow.Value
	end        *flow.Node
}

// lateUses returns those of a function. The forms share them out by how the context ended.
func lateUses(f *judge.Function) []lateUse {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (uses []lateUse) {
		type departure struct {
			from *flow.Node
			end  lifetime.End
		}
		var departures []departure
		work := map[departure][]*flow.Node{}
		for _, n := range f.Nodes {
			for _, ctx := range startedOn(n) {
				end, found := lifetime.EndBefore(n, ctx)
				if !found || !isDoomed(f, n, ctx, end.Cause) {
					continue
				}
				d := departure{end.At, end}
				if end.At.Task != n.Task {
					d.from = n.Task.Entry
				}
				if work[d] == nil {
					departures = append(departures, d)
				}
				work[d] = append(work[d], n)
			}
		}
		for _, d := range departures {
			// A further check of the context may turn control away first.
			for _, path := range lifetime.ReachEach(flow.From(d.from).Supposing(d.end.Ctx), work[d]) {
				uses = append(uses, lateUse{path, d.end.Ctx, d.end.Cause})
			}
		}
		return uses
	})
}

// startedOn returns the contexts under which n may begin work. A stream or command that is under way needs none.
func startedOn(n *flow.Node) []*flow.Value {
	runsCommand := n.Model.Fails == models.Killed && models.Member(n.Name) != "Wait"
	switch {
	case !lifetime.StartsWork(n) && !callsHelper(n):
		return nil
	case n.Op == flow.Recv || runsCommand:
		return lifetime.Uses(n)
	}
	return slices.DeleteFunc(lifetime.Uses(n), func(ctx *flow.Value) bool { return !slices.Contains(lifetime.Passed(n), ctx) })
}

// callsHelper reports whether n calls a named function that gives no result, and so may keep a failure to itself.
func callsHelper(n *flow.Node) bool {
	isNamedCall := n.Op == flow.Call && n.Name != ""
	return isNamedCall && len(n.Results) == 0 && lifetime.Works(n)
}

// isDoomed reports whether an end of ctx spoils the work, and it is this function that brings the two together.
func isDoomed(f *judge.Function, work *flow.Node, ctx *flow.Value, end *flow.Node) bool {
	callee := end.Frame.Entered()
	switch {
	case lifetime.EndsAtBirth(end):
		return false // such a context asks the callee not to wait
	case !flow.Own(end, work), callee != nil && callee == work.Frame.Entered():
		return false // a matter for the callee
	case callee != nil && end.Op == flow.Cancel && end.Obj.Frame.Entered() == callee:
		return false // the callee has cancelled what it hands out, which is an early cancel
	case !lifetime.StartsWork(work):
		return work.Frame.Own && worksUnder(f, work, ctx)
	case work.Op != flow.Recv:
		return true
	case awaitsEnd(work):
		return false
	}
	return end.Op != flow.Recv || failsCallee(work) // or else it only notices the end again
}

// worksUnder reports whether a helper always begins, and can fail at, work under the context that a call gives it.
func worksUnder(f *judge.Function, call *flow.Node, ctx *flow.Value) bool {
	g, i := f.Package.Callee(call), slices.Index(call.Args, ctx)
	if g == nil || i < 0 {
		return false
	}
	params, exit := g.Tasks[0].Frame().Args, g.Tasks[0].Exit
	if i >= len(params) || exit == nil {
		return false
	}
	return lifetime.Above(exit, func(n *flow.Node) bool {
		mindsFailure := n.Op == flow.Call && n.Flags&sketch.Unused == 0
		return mindsFailure && lifetime.StartsWork(n) && slices.Contains(n.Args, params[i])
	}) != nil
}

// awaitsEnd reports whether the end of a context is what a callee waits for: it is the timer beside it that makes the callee fail.
func awaitsEnd(arm *flow.Node) bool {
	if !lifetime.Pauses(arm.Wait) || arm.Loop != nil || !lifetime.ReturnsError(arm.Frame) {
		return false
	}
	succeeds := func(p *flow.Path) bool { return leaves(p, arm.Frame) && !lifetime.Failed(p) }
	return lifetime.Any(arm.Wait.Arms, func(timer *flow.Node) bool {
		return timer.Timed() && searchCallee(timer, succeeds) == nil
	})
}

// failsCallee reports whether an arm makes the function that it is in return an error.
func failsCallee(arm *flow.Node) bool {
	isLastWait := arm.Deferred != nil && lifetime.Any(arm.Wait.Arms, lifetime.Awaits)
	if isLastWait && arm.Frame.Flags&sketch.Unused != 0 {
		return false // the end of the context is meant to skip it
	}
	fails := func(p *flow.Path) bool { return leaves(p, arm.Frame) && lifetime.Failed(p) }
	return arm.Wait.Name != "" || searchCallee(arm, fails) != nil
}

func leaves(p *flow.Path, frame *flow.Frame) bool { return p.Op == flow.Return && p.Frame == frame }

// searchCallee searches no further than the return of the function that n is in.
func searchCallee(n *flow.Node, goal func(*flow.Path) bool) *flow.Path {
	return flow.From(n).Search(goal, func(p *flow.Path) bool { return leaves(p.Before, n.Frame) })
}

const adviseDetaching = "give it context.WithoutCancel of that context, with a timeout of its own"

// suspect starts the candidate for a late use, with the needs that every form has.
func (u lateUse) suspect(f *judge.Function) *judge.Candidate {
	found := f.Suspect(u.Site(), "%s is given a context that has already ended, so it gives up at once", f.Callee(u.Site())).
		Step(u.end, "%s", u.howItEnded(f)).Step(u.Node, "this needs a live one").Advise(adviseDetaching).
		CausedAt(u.end.Site()).About(u.end.Site()).
		Along(u.Path).Needs(f.Heeds(u.Node)).UnlessMeant(u.Node)
	if u.followsDone() {
		found.Needs(f.CanEnd(u.ended, judge.AtAll))
	}
	return found
}

// followsDone reports whether the function has only seen the context end, and has not ended it.
func (u lateUse) followsDone() bool {
	return u.end.Op != flow.Cancel && u.end.Op != flow.Join && u.Task.Mode != flow.AfterTest
}

func (u lateUse) howItEnded(f *judge.Function) string {
	switch {
	case u.end.Op == flow.Join:
		return "Wait ends the group's context, even on success"
	case u.Task.Mode == flow.AfterTest && u.end.Task != u.Task:
		return "the context ends before the test's cleanups run"
	case u.end.Op == flow.Cancel:
		return "it is cancelled here"
	case u.end.Op == flow.Spawn:
		return "this runs once the context has ended"
	case !u.end.Frame.Own:
		return "here the context has ended"
	}
	return "here " + f.ContextName(u.ended) + " has ended"
}
