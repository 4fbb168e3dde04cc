package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// closesAnyway reports whether a call is a deferred Rollback, or a deferred Close for which an ended context is only one way out among others.
func closesAnyway(call, end *flow.Node) bool {
	polled := end.Op == flow.Recv && !end.Wait.Blocks()
	return call.Deferred != nil && (models.IsRollback(call.Name) || models.Member(call.Name) == "Close" && (!call.Frame.Own || polled))
}

// mayBeWayOut reports whether a callee's Done case may be just how it avoids blocking once its service has stopped.
func mayBeWayOut(arm, end *flow.Node) bool {
	return lifetime.Lifelong(arm.Context()) || end.Op == flow.Recv && !end.Frame.Own && len(end.Wait.Arms) > 1 || arm.Frame.Remoteness() > 2
}

// isFlushedBy reports whether n is the ordinary work of a callee's goroutine, which a deferred flush happens to start once more.
func isFlushedBy(n, end *flow.Node) bool {
	for task := n.Task; task != end.Task && task.Origin != nil; task = task.Parent() {
		if task.Origin.Deferred != nil && !task.Origin.Frame.Own {
			return true
		}
	}
	return false
}

// expectsCancellation reports whether the error of a deferred call is tested for context.Canceled, which shows that its author knows.
func (c *checker) expectsCancellation(call *flow.Node) bool {
	failure := lifetime.Failure(call)
	return failure != nil && call.Deferred != nil && anyOf(c.All(flow.Test), func(test *flow.Node) bool { return lifetime.TestsCanceled(test) && test.Obj.MayBe(failure) })
}

// isHook reports whether a call is told that the context has ended: it takes the error too, or is of an optional callback.
func isHook(call *flow.Node) bool {
	takesError := slices.ContainsFunc(call.Args, func(arg *flow.Value) bool { return arg.Class == sketch.Error })
	return takesError && (len(call.Results) > 1 || len(call.Args) <= 3) || call.Op == flow.Call && call.Obj != nil && len(call.Args) == 1 &&
		lifetime.Above(call, func(n *flow.Node) bool { return n.Op == flow.Assume && n.Obj == call.Obj }) != nil
}

// isAsserted reports whether a call's error goes to a library of assertions, so that the test would fail if the call did.
func (c *checker) isAsserted(call *flow.Node) bool {
	failure := lifetime.Failure(call)
	return failure != nil && anyOf(c.Carrying(failure), func(n *flow.Node) bool {
		return models.ForTests(models.PackageOf(n.Name)) && !models.Standard(models.PackageOf(n.Name))
	})
}

// onlyCloses reports whether a call has the form of a Close whose error is dropped: without a live context it is abrupt, but still closes.
func onlyCloses(call *flow.Node) bool {
	return len(call.Args) == 2 && call.Args[1].Class == sketch.Context && call.Flags&sketch.Unused != 0
}
