package passes

import (
	"go/ast"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/syntax"
)

func init() { unported["timeouterr"] = checkTimeoutErrRule }

// checkTimeoutErrRule reports a test that cannot recognise the timeout that it looks for.
func checkTimeoutErrRule(c *checker) {
	for _, test := range c.All(flow.Test) {
		if !test.Local() && !test.Frame.Entered().Call.IsValid() || test.Val.Sentinel() == models.SocketDeadline {
			continue
		}
		known := flow.From(test)
		if known.Truth(test.Obj) == flow.No {
			continue // no error gets this far
		}
		unwrapping := test.Name != ""
		errs := errorsIn(known.Value(test.Obj))
		neverMatches := !slices.ContainsFunc(errs, func(err *flow.Value) bool {
			return err.Kind != flow.Zero && (err.Kind != flow.Failure || len(err.Args) > 0)
		})
		for _, err := range errs {
			d, ok := c.disguiseAt(test, err, neverMatches)
			if !ok || unwrapping && d.unwraps || !bringsTogether(test, err) || c.testsOtherwise(test, d) {
				continue
			}
			if d.source != nil && (d.source.Model.Fails == models.Socket || d.source.Model.Twin != "") && test.Val.Sentinel() == models.Canceled {
				continue // the call takes no context
			}
			isRecognised := func(other *flow.Value) bool {
				_, disguised := disguiseOf(other, test.Val.Sentinel(), false)
				return other != err && showsEnd(other, test.Val.Sentinel()) && (!d.unwraps || !disguised && !err.Pos.IsValid())
			}
			if !err.Frame.Own && slices.ContainsFunc(errs, isRecognised) {
				continue // the test is for the callee's other ways to fail
			}
			by := "=="
			if unwrapping {
				by = c.callee(test.Pos())
			}
			found := c.report(test.Pos(), "%s cannot match %s here, because the error %s", by, test.Val.Sentinel(), d.what).
				stepAt(d.position(), "the error comes from here").step(test, "and is not recognised here").advise("%s", d.advice)
			if clause, ok := syntax.Enclosing[*ast.SwitchStmt](c.source, test.Pos()); ok && clause.Tag != nil && !unwrapping {
				found.about(clause.Pos())
			}
			if d.unwraps {
				found.fix("Use errors.Is", useErrorsIs(c.source, test))
			}
			break
		}
	}
}

// errorsIn returns what an error may be, counting those that the tasks of a group return to its Wait.
func errorsIn(err *flow.Value) []*flow.Value {
	errs := slices.Clone(err.Alts())
	for _, alt := range err.Alts() {
		if alt.Kind != flow.Result || alt.Node.Op != flow.Join {
			continue
		}
		for _, task := range lifetime.Awaited(alt.Node) {
			results := task.Frame().Results
			inGroup := task.Seen() && len(results) == 1 && alt.Node.Obj.MayBe(task.Origin.Obj)
			if inGroup && models.PackageOf(alt.Node.Name) == "golang.org/x/sync/errgroup" {
				errs = append(errs, results[0].Alts()...)
			}
		}
	}
	return errs
}

// bringsTogether reports whether it takes the function under check to lead err to the test.
func bringsTogether(test *flow.Node, err *flow.Value) bool {
	return test.Frame.Own || err.Frame.Own || test.Frame.Entered() != err.Frame.Entered()
}

// testsOtherwise reports whether the function has another test that does recognise the error.
func (c *checker) testsOtherwise(test *flow.Node, d disguise) bool {
	return anyOf(c.Nodes, func(n *flow.Node) bool {
		switch {
		case n == test:
			return false
		case n.Op == flow.Test && n.Val.Sentinel() == models.SocketDeadline:
			return true
		case n.Op == flow.Test:
			if n.Val != test.Val {
				return false
			}
			if n.Obj == test.Obj {
				return d.unwraps && n.Name != ""
			}
			return slices.ContainsFunc(n.Obj.Alts(), isContextErr)
		case n.Op == flow.Call && n.Model.Has(models.Classifies):
			return n.Carries(d.value) || slices.Contains(n.Args, test.Obj)
		}
		asksContext := n.Context() != nil && (n.Noticed() || slices.Equal(c.Func.Results, []sketch.Class{sketch.Bool}))
		if !asksContext || d.source == nil || !d.source.Precedes(n) {
			return false
		}
		return d.source.Op == flow.Call && !n.Wait.Blocks() && (d.source.Model.Fails != models.Unknown || n.Wait.Dominates(test) && n.Frame == test.Frame)
	})
}

func isContextErr(v *flow.Value) bool { return v.Kind == flow.ContextErr }
