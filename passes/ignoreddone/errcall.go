package ignoreddone

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// errCall is a call of Err, meant as a check, whose result is thrown away.
var errCall = judge.Form{
	Name: "errcall",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, call := range lifetime.Filter(f.All(flow.Call), dropsErr) {
			if doneCaseOf(call) != nil {
				continue // the form noreturn has it
			}
			name := f.Subject(call, "the context")
			f.Suspect(call.Pos(), "the result of %s.Err is thrown away, so the code goes on after %s has ended", name, name).
				Advise("return the error if it is not nil").
				Needs(f.CanEnd(call.Args[0], judge.AtAll))
		}
	},
}

// noReturn is a Done case that begins by taking the context's error, and neither returns nor reads it.
var noReturn = judge.Form{
	Name:        "noreturn",
	Harm:        judge.WrongResult,
	BreaksTests: true,
	Find: func(f *judge.Function) {
		for _, call := range lifetime.Filter(f.All(flow.Call), dropsErr) {
			arm := doneCaseOf(call)
			if arm == nil {
				continue
			}
			name := f.Subject(call, "the context")
			f.Suspect(call.Pos(), "the result of %s.Err is thrown away, so the caller is not told that %s has ended", name, name).
				Advise("return the error").About(arm.Site()).
				Needs(f.GivesUp(arm, judge.AtAll))
		}
	},
}

func dropsErr(n *flow.Node) bool { return dropsResult(n, models.Err) }

// doneCaseOf returns the arm that has seen a context end just before n, or nil.
func doneCaseOf(n *flow.Node) *flow.Node {
	if len(n.Prev) != 1 || n.Prev[0].Context() == nil {
		return nil
	}
	return n.Prev[0]
}
