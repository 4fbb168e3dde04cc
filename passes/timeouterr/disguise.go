package timeouterr

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// A disguise is what keeps a test from recognising the end of a context.
type disguise struct {
	source       *flow.Node // or nil, if the position of value stands for it
	value        *flow.Value
	ctx          *flow.Value // whose error it is, if the error can be no other
	what, advice string
	unwraps      bool // errors.Is sees through it
}

func (d disguise) position() token.Pos {
	if d.source != nil {
		return d.source.Pos()
	}
	return d.value.Pos
}

// disguiseAt is disguiseOf, with the disguises that depend on the test or on the types.
func disguiseAt(f *judge.Function, test *flow.Node, err *flow.Value, neverMatches bool) (disguise, bool) {
	if failsEarly(err) && test.Val.Sentinel() == models.DeadlineExceeded {
		return disguise{
			source: err.Node, value: err,
			what: "is plain text when the limiter sees that its wait would pass the deadline", advice: "treat any error but context.Canceled as a timeout",
		}, !lifetime.Any(f.All(flow.Test), lifetime.TestsCanceled)
	}
	d, ok := disguiseOf(err, test.Val.Sentinel(), neverMatches)
	isTyped := err.Kind == flow.Failure && err.Name != ""
	if isTyped && (ok || standsForEnd(f.Graph, err)) && f.Source.LacksMethods(err.Name, "Unwrap", "Is") {
		return disguise{
			value: err, what: "is a " + models.Member(err.Name) + ", which has no Unwrap method",
			advice: "keep the context's error in that type, and give it an Unwrap method",
		}, true
	}
	return d, ok
}

// standsForEnd reports whether err is what a function returns when its context ends.
func standsForEnd(g *flow.Graph, err *flow.Value) bool {
	return lifetime.Any(g.Carrying(err), func(ret *flow.Node) bool {
		seesEnd := func(n *flow.Node) bool { return n.Frame == ret.Frame && n.Context() != nil }
		return ret.Op == flow.Return && ret.Frame == err.Frame && lifetime.Above(ret, seesEnd) != nil
	})
}

// failsEarly reports whether err is that of a rate limiter's wait under a deadline.
func failsEarly(err *flow.Value) bool {
	if !isContextErr(err) || err.Node.Wait == nil {
		return false
	}
	return err.Node.Wait.Arms[0].Op == flow.Pace && lifetime.Limit(err.Args[0]) != nil
}

// showsEnd reports whether err may be the end of a context, for errors.Is at least.
func showsEnd(err *flow.Value, end string) bool {
	d, disguised := disguiseOf(err, end, false)
	return disguised && d.unwraps || !disguised && mayBeEnd(err)
}

// disguiseOf says how err hides end, one of the errors of a context, if it does. What a callee flattens
// is often only one of its ways to fail, so that counts only if the test can never match.
func disguiseOf(err *flow.Value, end string, neverMatches bool) (d disguise, ok bool) {
	d = disguise{source: err.Node, value: err, advice: "use errors.Is"}
	switch err.Kind {
	case flow.ContextErr:
		if err.Int == 1 {
			d.ctx = err.Args[0]
			return disguiseByCause(d, err.Args[0], end)
		}
	case flow.Result:
		return disguiseByCall(d, err.Node, end)
	case flow.Failure:
		inners := wrappedBy(err)
		if len(inners) == 1 && isContextErr(inners[0]) {
			d.ctx = inners[0].Args[0]
		}
		for _, inner := range inners {
			if hidden, ok := disguiseOf(inner, end, false); ok && !hidden.unwraps {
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

// disguiseByCause says how the cause of ctx differs from end, if it does.
func disguiseByCause(d disguise, ctx *flow.Value, end string) (disguise, bool) {
	for _, v := range lifetime.CertainLineage(ctx) {
		if v.Kind != flow.Derived || v.Node.Model.Has(models.Timed) != (end == models.DeadlineExceeded) {
			continue // its cause stands for the other error
		}
		switch model := v.Node.Model; {
		case model.Has(models.Signals):
			d.what, d.unwraps = "names the signal that ended the context", true
			return d, model.Has(models.SetsCause)
		case setsOwnCause(v):
			d.what, d.advice = "is the cause that was set for the context", "test the context's Err, or wrap the standard error in the cause"
			return d, true
		case model.Has(models.Timed):
			return d, false // the nearest deadline gives the standard error
		}
	}
	return d, false
}

func disguiseByCall(d disguise, call *flow.Node, end string) (disguise, bool) {
	if models.PackageOf(call.Name) == models.PackageOf(call.Graph().Func.Name) && call.Flags&sketch.Remote == 0 {
		return d, false // a library knows its own errors better than its model does
	}
	if call.Model.Has(models.GivesCause) && d.value.Class == sketch.Error {
		for _, request := range lifetime.Given(call) {
			if hidden, ok := disguiseByCause(d, request, end); ok && !hidden.unwraps {
				return hidden, true
			}
		}
	}
	switch call.Model.Fails {
	case models.Wrapped:
		d.what, d.unwraps = "is wrapped by "+models.Member(models.PackageOf(call.Name)), true
	case models.Status:
		d.what, d.advice = "is a gRPC status", "use status.Code"
	case models.Killed:
		d.what, d.advice = "is the exit status of the killed command", "test the context's Err"
		return d, d.value.Class == sketch.Error && !lifetime.StopsGently(call)
	case models.Socket:
		d.what, d.advice = "is that of a connection's deadline", "test for os.ErrDeadlineExceeded"
		return d, lifetime.Any(call.Graph().All(flow.Call), lifetime.Has(models.Limits))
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
		sources := lifetime.Sources(ctx.Node.Graph(), cause)
		return len(sources) == 0 || slices.ContainsFunc(sources, func(err *flow.Value) bool { return err.Kind != flow.Failure || len(err.Args) > 0 })
	})
}

// wrappedBy returns the errors that a failure may have inside it.
func wrappedBy(failure *flow.Value) (inner []*flow.Value) {
	for _, v := range failure.Held()[1:] {
		switch {
		case v.Kind == flow.Choice, v.Kind == flow.Failure && len(v.Args) > 0:
			// What it holds is listed too.
		case v.Kind == flow.Failure, v.Class == sketch.Error:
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

func isContextErr(v *flow.Value) bool { return v.Kind == flow.ContextErr }
