package timeouterr

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/syntax"
)

// A miss is a test for one of a context's errors, and an error that it fails to recognise.
type miss struct {
	test *flow.Node
	disguise
}

// misses returns one miss for each test that has any.
func misses(f *judge.Function) []miss {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (found []miss) {
		cases := map[token.Pos]bool{} // a case that lists both errors is one site
		for _, test := range f.All(flow.Test) {
			clause := caseOf(f, test)
			if clause.IsValid() && cases[clause] {
				continue
			}
			errs := errorsAt(test)
			neverMatches := !slices.ContainsFunc(errs, mayMatch)
			for _, err := range errs {
				d, ok := disguiseAt(f, test, err, neverMatches)
				if m := (miss{test, d}); ok && m.isReal(err, errs) {
					found, cases[clause] = append(found, m), true
					break
				}
			}
		}
		return found
	})
}

// caseOf returns the position of the case of a switch that lists the test, if one does.
func caseOf(f *judge.Function, test *flow.Node) token.Pos {
	clause, ok := syntax.Enclosing[*ast.CaseClause](f.Source, test.Pos())
	if !ok || test.Pos() > clause.Colon {
		return token.NoPos
	}
	return clause.Pos()
}

// errorsAt returns the errors that can come to a test for one of a context's errors.
func errorsAt(test *flow.Node) []*flow.Value {
	known := flow.From(test)
	switch {
	case !test.Local() && !test.Frame.Entered().Call.IsValid():
		return nil // there is no line to point at
	case test.Val.Sentinel() == models.SocketDeadline, known.Truth(test.Obj) == flow.No:
		return nil
	}
	alts := known.Value(test.Obj).Alts()
	errs := slices.Clone(alts)
	for _, alt := range alts {
		errs = append(errs, errorsOfGroup(alt)...)
	}
	return errs
}

// errorsOfGroup returns what the tasks of an errgroup return, if err is the result of its Wait.
func errorsOfGroup(err *flow.Value) (errs []*flow.Value) {
	wait := err.Node
	if err.Kind != flow.Result || wait.Op != flow.Join || models.PackageOf(wait.Name) != "golang.org/x/sync/errgroup" {
		return nil
	}
	for _, task := range lifetime.Awaited(wait) {
		if results := task.Frame().Results; task.Seen() && len(results) == 1 && wait.Obj.MayBe(task.Origin.Obj) {
			errs = append(errs, results[0].Alts()...)
		}
	}
	return errs
}

// mayMatch reports whether err is anything but nil or plain text.
func mayMatch(err *flow.Value) bool {
	return err.Kind != flow.Zero && (err.Kind != flow.Failure || len(err.Args) > 0)
}

// isReal reports whether the test was meant to recognise err, one of the errs that come to it, and nothing does.
func (m miss) isReal(err *flow.Value, errs []*flow.Value) bool {
	test := m.test
	isRecognised := func(other *flow.Value) bool {
		if other == err || !showsEnd(other, test.Val.Sentinel()) {
			return false
		}
		_, disguised := disguiseOf(other, test.Val.Sentinel(), false)
		return !m.unwraps || !disguised && !err.Pos.IsValid()
	}
	switch {
	case m.unwraps && unwraps(test):
		return false
	case !test.Frame.Own && !err.Frame.Own && test.Frame.Entered() == err.Frame.Entered():
		return false // it is a matter for the callee that has both
	case test.Val.Sentinel() == models.Canceled && takesNoContext(m.source):
		return false
	case !err.Frame.Own && slices.ContainsFunc(errs, isRecognised):
		return false // the test is for the callee's other ways to fail
	}
	return !lifetime.Any(examinations(test.Graph()), m.isMadeUpForBy)
}

// unwraps reports whether a test is errors.Is, and not a comparison.
func unwraps(test *flow.Node) bool { return test.Name != "" }

func takesNoContext(call *flow.Node) bool {
	return call != nil && (call.Model.Fails == models.Socket || call.Model.IsBlind())
}

// examinations returns the events that look at an error or a context.
func examinations(g *flow.Graph) []*flow.Node {
	type question struct{}
	return flow.Remember(g, question{}, func() []*flow.Node {
		return lifetime.Filter(g.Nodes, func(n *flow.Node) bool {
			return n.Op == flow.Test || n.Context() != nil || lifetime.Has(models.Classifies)(n)
		})
	})
}

// isMadeUpForBy reports whether n is another test that does recognise the error.
func (m miss) isMadeUpForBy(n *flow.Node) bool {
	switch {
	case n == m.test:
		return false
	case n.Op == flow.Call:
		return n.Carries(m.value) || slices.Contains(n.Args, m.test.Obj)
	case n.Op != flow.Test:
		return m.isExplainedBy(n)
	case n.Val != m.test.Val:
		return n.Val.Sentinel() == models.SocketDeadline
	case n.Obj == m.test.Obj:
		return m.unwraps && unwraps(n)
	}
	return slices.ContainsFunc(n.Obj.Alts(), isContextErr)
}

// isExplainedBy reports whether an arm asks the context itself, after the call that has failed.
func (m miss) isExplainedBy(arm *flow.Node) bool {
	call := m.source
	isPredicate := slices.Equal(arm.Graph().Func.Results, []sketch.Class{sketch.Bool})
	switch {
	case arm.Wait.Blocks(), !arm.Noticed() && !isPredicate:
		return false
	case call == nil || call.Op != flow.Call || !call.Precedes(arm):
		return false
	}
	return call.Model.Fails != models.Unknown || arm.Wait.Dominates(m.test) && arm.Frame == m.test.Frame
}

func (m miss) suspect(f *judge.Function) *judge.Candidate {
	test, by, where := m.test, "==", "here"
	switch {
	case !test.Local():
		by, where = "the test in "+f.Callee(test.Pos()), "inside this call"
	case unwraps(test):
		by = f.Callee(test.Pos())
	}
	found := f.Suspect(test.Pos(), "%s cannot match %s here, because the error %s", by, test.Val.Sentinel(), m.what).
		StepAt(m.position(), "the error comes from here").Step(test, "and is not recognised %s", where).Advise("%s", m.advice).
		CausedAt(m.position())
	if m.ctx != nil {
		found.Needs(f.CanEnd(m.ctx, judge.AtAll))
	}
	return found
}
