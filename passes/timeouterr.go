package passes

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/lifetime"
	"github.com/cancellint/cancellint/internal/models"
	"github.com/cancellint/cancellint/internal/sketch"
	"github.com/cancellint/cancellint/internal/syntax"
)

// A disguise is what keeps a test from recognising the end of a context.
type disguise struct {
	source       *flow.Node // or nil, if pos is where
	value        *flow.Value
	what, advice string
	unwraps      bool // errors.Is sees through it
}

// timeoutErr reports a test that cannot recognise the timeout that it looks for.
func timeoutErr(c *checker) {
	for _, test := range c.All(flow.Test) {
		if !test.Local() && !test.Frame.Entered().Call.IsValid() || test.Val.Sentinel() == models.SocketDeadline {
			continue
		}
		unwrapping := test.Name != ""
		errs := errorsIn(flow.From(test).Value(test.Obj))
		neverMatches := !slices.ContainsFunc(errs, func(err *flow.Value) bool {
			return err.Kind != flow.Zero && (err.Kind != flow.Failure || len(err.Args) > 0)
		})
		for _, err := range errs {
			d, ok := disguiseOf(err, neverMatches)
			if !ok || unwrapping && d.unwraps || !c.bringsTogether(test, err) || c.testsOtherwise(test, d) {
				continue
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
				found.fix("Use errors.Is", c.useErrorsIs(test))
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

func (d disguise) position() token.Pos {
	if d.source != nil {
		return d.source.Pos()
	}
	return d.value.Pos
}

// bringsTogether reports whether it takes the function under check to lead err to the test.
func (c *checker) bringsTogether(test *flow.Node, err *flow.Value) bool {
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
		return d.source.Op == flow.Call && !n.Wait.Blocks() && d.source.Model.Fails != models.Unknown
	})
}

func isContextErr(v *flow.Value) bool { return v.Kind == flow.ContextErr }

// disguiseOf says how err hides the end of a context, if it does. What a callee flattens
// is often only one of its ways to fail, so that counts only if the test can never match.
func disguiseOf(err *flow.Value, neverMatches bool) (d disguise, ok bool) {
	d = disguise{source: err.Node, value: err, advice: "use errors.Is"}
	switch err.Kind {
	case flow.ContextErr:
		d.what, d.advice = "is the cause that was set for the context", "test the context's Err, or wrap the standard error in the cause"
		return d, err.Int == 1 && slices.ContainsFunc(certainLineage(err.Args[0]), setsOwnCause)
	case flow.Result:
		return disguiseByCall(d, err.Node)
	case flow.Failure:
		for _, inner := range wrappedBy(err) {
			if hidden, ok := disguiseOf(inner, false); ok && !hidden.unwraps {
				return hidden, true
			} else if ok || mayBeEnd(inner) {
				d.what, d.unwraps = "is wrapped", true
				return d, true
			}
		}
		d.what, d.advice = "was flattened into text", "wrap it with %w, and use errors.Is"
		isEnd := func(v *flow.Value) bool { return isContextErr(v) || mayBeEnd(v) && (err.Frame.Own || neverMatches) }
		return d, err.Node != nil && len(err.Args) == 0 && slices.ContainsFunc(err.Node.Args, func(arg *flow.Value) bool {
			return arg.Class == sketch.Error && slices.ContainsFunc(arg.Alts(), isEnd)
		})
	}
	return d, false
}

func disguiseByCall(d disguise, call *flow.Node) (disguise, bool) {
	if models.PackageOf(call.Name) == models.PackageOf(call.Graph().Func.Name) && call.Flags&sketch.Remote == 0 {
		return d, false // a library knows its own errors better than its model does
	}
	switch call.Model.Fails {
	case models.Wrapped:
		d.what, d.unwraps = "is wrapped by "+models.Member(models.PackageOf(call.Name)), true
	case models.Status:
		d.what, d.advice = "is a gRPC status", "use status.Code"
	case models.Killed:
		d.what, d.advice = "is the exit status of the killed command", "test the context's Err"
	case models.Socket:
		d.what, d.advice = "is that of a connection's deadline", "test for os.ErrDeadlineExceeded"
		return d, anyOf(call.Graph().All(flow.Call), lifetime.Has(models.Limits))
	default:
		return d, false
	}
	return d, d.value.Class == sketch.Error
}

// setsOwnCause reports whether a context ends with a cause that is not the standard error.
func setsOwnCause(ctx *flow.Value) bool {
	if ctx.Kind != flow.Derived || !ctx.Node.Model.Has(models.SetsCause) {
		return false
	}
	causes := ctx.Node.Args[min(2, len(ctx.Node.Args)):]
	for _, cancel := range ctx.Node.Graph().All(flow.Cancel) {
		if cancel.Obj.MayBe(ctx.Node.Results[1]) && !ctx.Node.Model.Has(models.Timed) {
			causes = append(slices.Clip(causes), cancel.Args...)
		}
	}
	return len(causes) > 0 && !slices.ContainsFunc(causes, func(cause *flow.Value) bool {
		if cause.Kind == flow.Zero || models.PackageOf(cause.Sentinel()) == "context" {
			return true
		}
		// One that is unknown, or wraps another, may be the standard error.
		return cause.Sentinel() == "" && (cause.Kind != flow.Failure || len(cause.Args) > 0)
	})
}

// wrappedBy returns the errors that a failure may have inside it.
func wrappedBy(failure *flow.Value) (inner []*flow.Value) {
	for _, v := range failure.Held()[1:] {
		if v.Class == sketch.Error && v.Kind != flow.Choice && v.Kind != flow.Failure || v.Kind == flow.Failure && len(v.Args) == 0 {
			inner = append(inner, v)
		}
	}
	return inner
}

// mayBeEnd reports whether an error is a context's, or comes from a call that was given one.
func mayBeEnd(err *flow.Value) bool {
	if isContextErr(err) || models.PackageOf(err.Sentinel()) == "context" {
		return true
	}
	return err.Kind == flow.Result && len(lifetime.Uses(err.Node)) > 0
}
