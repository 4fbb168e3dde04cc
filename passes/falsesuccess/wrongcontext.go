package falsesuccess

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// wrongContext is the return of Err from a context other than the one that ended.
var wrongContext = judge.Form{
	Name: "wrongcontext",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		returned := returnedPolls(f)
		if len(returned) == 0 {
			return
		}
		for _, v := range verdicts(f) {
			if v.frame.Returns(sketch.Bool) {
				continue // the caller is told that there is nothing
			}
			if v.expiry.Frame != v.frame && !v.expiry.Wait.Blocks() {
				continue // a helper only tests whether some time is left
			}
			for _, live := range v.liveAnswers(returned) {
				poll := live.Wait.Arms[0]
				ret := live.Search(v.returnsNil, v.leaves)
				if ret == nil || !v.asksAnother(poll, live) {
					continue
				}
				f.Suspect(poll.Pos(), "when %s, %s may still be live, so its Err is nil and the function reports success", f.Expiry(v.expiry), f.Subject(poll, "the context")).
					Step(v.expiry, "this is what ended").Step(poll, "but this is asked why").Advise("%s", v.adviceOnAsking()).
					CausedAt(v.expiry.Site()).Along(ret).Needs(f.GivesUp(v.expiry, judge.AtAll))
			}
		}
	},
}

// returnedPolls returns the calls of Err whose answer their function returns with no test for nil.
func returnedPolls(f *judge.Function) map[*flow.Node]bool {
	polls := map[*flow.Node]bool{}
	for _, ret := range f.All(flow.Return) {
		if len(ret.Args) == 0 {
			continue
		}
		for _, err := range lastOf(ret.Args).Alts() {
			if poll := err.Node; poll != nil && poll.Frame == ret.Frame && asksErr(poll) {
				polls[poll.Wait] = true
			}
		}
	}
	return polls
}

func asksErr(n *flow.Node) bool {
	return n.Context() != nil && n.Wait.Model.Effect == models.Err && (!n.Noticed() || isOnlyTranslated(n))
}

// isOnlyTranslated reports whether the answer of a poll is compared with a context's errors, and never with nil.
func isOnlyTranslated(poll *flow.Node) bool {
	isAnswer := func(err *flow.Value) bool {
		return slices.ContainsFunc(err.Alts(), func(alt *flow.Value) bool { return alt.Node == poll })
	}
	tests := func(n *flow.Node) bool { return isAnswer(n.Obj) }
	return lifetime.Any(poll.Graph().All(flow.Test), tests) && !lifetime.Any(poll.Graph().All(flow.Assume), tests)
}

// liveAnswers returns the paths from the expiry on which one of the polls finds its context live.
func (v verdict) liveAnswers(polls map[*flow.Node]bool) []*flow.Path {
	isLive := func(p *flow.Path) bool { return p.Op == flow.Default && p.Frame == v.frame && polls[p.Wait] }
	return lifetime.Every(flow.From(v.expiry), isLive, func(p *flow.Path) bool {
		waitsAnew := p.Blocks() && lifetime.Any(p.Arms, lifetime.Bounds)
		return waitsAnew || p.Op == flow.Again || v.leaves(p)
	})
}

// asksAnother reports whether a poll stands for the expiry, and is of a context that can outlast it.
func (v verdict) asksAnother(poll *flow.Node, live *flow.Path) bool {
	asked, ended := poll.Context(), v.expiry.Context()
	anyArm := func(pick func(*flow.Node) bool) bool { return lifetime.Any(v.expiry.Wait.Arms, pick) }
	switch {
	case v.expiry.Loop != nil && !v.expiry.Dominates(poll):
		return false // it follows every end of the loop
	case asked.Kind == flow.Content && live.Passes(lifetime.Acts):
		return false // the function may have ended it since
	case ended == nil:
		// If what was waited for leads to the same return, nil is the answer for both.
		return !anyArm(func(arm *flow.Node) bool { return lifetime.Awaits(arm) && arm.Precedes(poll) })
	case lifetime.Descends(asked, ended):
		return false
	case slices.Contains(ended.Owners(), asked):
		return false // a home-made context ends with the parent that it holds
	case lifetime.Descends(ended, asked):
		return lifetime.Outlasts(asked, ended)
	}
	return anyArm(func(arm *flow.Node) bool { return arm.Context() == asked })
}

func (v verdict) adviceOnAsking() string {
	if v.expiry.Context() == nil {
		return v.advice()
	}
	return "return the error of the context that ended"
}
