package falsesuccess

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// partial is a nil error from a loop that the expiry has stopped short of its goal.
var partial = judge.Form{
	Name: "partial",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, c := range claims(f) {
			if what := c.lackingWork(); what != "" && !c.isUsualEnd() {
				c.suspect(what)
			}
		}
	},
}

// lackingWork says what a loop leaves undone, or "" if it runs until it is stopped.
func (c claim) lackingWork() string {
	loop := c.loop()
	if loop == nil || !c.hidesExpiry() || !c.canSucceed() || c.isInRunLoop(loop) {
		return ""
	}
	course := c.courseOf(loop)
	switch {
	case len(c.results()) > 0 && (course.hasEnd || course.hasGoal):
		return "with a partial result"
	case course.hasEnd:
		return "with work left undone"
	case course.hasGoal && course.pauses:
		return "before what it waits for has happened"
	}
	return ""
}

// A course is how a loop gets to its end, if it has one.
type course struct {
	hasEnd  bool // it works through finite input
	hasGoal bool // it can succeed by its own work
	pauses  bool
}

func (v verdict) courseOf(loop *flow.Loop) course {
	type question struct{ *flow.Loop }
	return flow.Remember(v.Graph, question{loop}, func() course {
		isGoal := func(exit *flow.Node) bool { return v.isGoal(exit, loop) }
		return course{lifetime.HasEnd(loop), lifetime.Any(loop.Exits(), isGoal), lifetime.Any(loop.Nodes(), lifetime.Pauses)}
	})
}

// isInRunLoop reports whether a loop is only a step of one that runs until it is stopped.
func (v verdict) isInRunLoop(loop *flow.Loop) bool {
	for outer := loop.Outer; outer != nil && outer.Head.Frame == v.frame; outer = outer.Outer {
		if !outer.Counted && !v.courseOf(outer).hasGoal {
			return true
		}
	}
	return false
}

// isGoal reports whether an exit of a loop leads to success, for a reason that the loop's own work has brought about.
func (v verdict) isGoal(exit *flow.Node, loop *flow.Loop) bool {
	if exit.Op != flow.Assume || !v.testsProgress(exit, loop) {
		return false
	}
	followsExpiry := lifetime.Above(exit, func(n *flow.Node) bool { return n == loop.Head || n.Op == flow.Recv && lifetime.Expires(n) }) != loop.Head
	return !followsExpiry && flow.From(exit).Search(v.returnsNil, nil) != nil
}

func (v verdict) testsProgress(test *flow.Node, loop *flow.Loop) bool {
	cond := test.Obj
	switch {
	case isError(cond):
		return !test.Holds // an attempt has succeeded
	case cond.Kind == flow.Found, cond.Kind == flow.Compare && cond.Args[1].Sentinel() == models.EndOfInput:
		return len(v.frame.Func.Results) > 1 // a function that gathers nothing only relays its input
	case cond.DependsOn(isError):
		return false
	}
	return cond.DependsOn(func(answer *flow.Value) bool {
		isFromLoop := answer.Kind == flow.Result && loop.Contains(answer.Node)
		return isFromLoop && lifetime.Works(answer.Node) && lifetime.Failure(answer.Node) != nil
	})
}
