package uninterruptible

import (
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// With a context, a call that seldom failed can be made to fail by any caller or client, at any moment.

// bearsFailure reports whether the function notices, and survives, each failure that the twin would add.
func bearsFailure(call, blocking *flow.Node) bool {
	exposed := []*flow.Node{blocking}
	if twinModel(call).Has(models.Bound) {
		exposed = append(exposed, lifetime.Filter(resultOf(call).Uses(), func(use *flow.Node) bool {
			return use.Op == flow.Call && !lifetime.Inert(use) && !lifetime.Closes(use)
		})...)
	}
	canTell := func(n *flow.Node) bool { return lifetime.Failure(n) != nil }
	return lifetime.Any(exposed, canTell) && !lifetime.Any(exposed, func(n *flow.Node) bool {
		switch {
		case canTell(n):
			return !givesUpAfter(n, call.Frame)
		case n.Model.Has(models.Draws | models.Reads):
			return !asksWhyItEnded(n, exposed)
		}
		return !models.KeepsNothing(n.Name, n.Model) // it may read, and has no way to say how that went
	})
}

// asksWhyItEnded reports whether Err is called whenever a call such as Next says that there is no more.
func asksWhyItEnded(next *flow.Node, uses []*flow.Node) bool {
	asks := func(n *flow.Node) bool { return n.Name == models.Owner(next.Name)+".Err" && slices.Contains(uses, n) }
	isMore := func(n *flow.Node) bool { return n.Op == flow.Assume && n.Holds && slices.Contains(next.Results, n.Obj) }
	after := lifetime.Reachable(next, func(n *flow.Node) bool { return asks(n) || isMore(n) })
	return !lifetime.Any(after, func(n *flow.Node) bool { return len(n.Next) == 0 || n.Deferred == nil && isWork(n) })
}

// givesUpAfter reports whether all that can follow the failure of a call is to report it and return.
func givesUpAfter(call *flow.Node, frame *flow.Frame) bool {
	failure := lifetime.Failure(call)
	hasFailed := func(n *flow.Node) bool { return n.Op == flow.Assume && n.Holds && n.Obj.MayBe(failure) }
	returns := func(n *flow.Node) bool { return n.Op == flow.Return && n.Frame == frame }
	after := lifetime.Reachable(call, func(n *flow.Node) bool { return rulesOutExpiry(n, failure) })
	return !lifetime.Any(after, func(n *flow.Node) bool {
		isHandling := func() bool { return lifetime.Above(n, hasFailed) != nil }
		switch {
		case n.Op != flow.Exit && len(n.Next) == 0, mayNotReturn(n):
			return true // it would panic or exit
		case returns(n) && len(n.Args) == 0:
			return call.Flags&sketch.Unused != 0
		case returns(n):
			return !tellsOfFailure(n.Args[len(n.Args)-1], failure, isHandling())
		case n.Deferred != nil || n.Op == flow.Defer && lifetime.Above(n, hasFailed) != nil:
			return false
		case n.Op == flow.Again, n.Op == flow.Call && n.Model.Has(models.Remote):
			return true // it would try again, or try something else
		}
		return (isWork(n) || n.Op == flow.Defer) && !isHandling()
	})
}

// rulesOutExpiry reports whether n shows that an error is nil, or is one that has nothing to do with a context.
func rulesOutExpiry(n *flow.Node, failure *flow.Value) bool {
	if n.Op != flow.Assume {
		return false
	}
	if !n.Holds {
		return n.Obj.MayBe(failure)
	}
	isOther := func(v *flow.Value) bool { return v.Sentinel() != "" && !strings.HasPrefix(v.Sentinel(), "context.") }
	return n.Obj.Kind == flow.Compare && slices.ContainsFunc(n.Obj.Args, failure.MayBe) && slices.ContainsFunc(n.Obj.Args, isOther)
}

// tellsOfFailure reports whether a function's last result is an error, on a path where a call has failed.
func tellsOfFailure(result, failure *flow.Value, isHandling bool) bool {
	switch {
	case result.Kind == flow.Failure:
		return true
	case result.Class != sketch.Error:
		return false
	}
	// An older error may be nil, and a sentinel tells callers of something else, such as that there is no such row.
	isMadeSince := result.Kind == flow.Result && result.Node.ID > failure.Node.ID
	return result.DependsOn(failure.MayBe) || isHandling && isMadeSince
}

// isWork reports whether n does more than compute, log and close.
func isWork(n *flow.Node) bool { return lifetime.Acts(n) && !lifetime.Closes(n) || takesFailure(n) }

// takesFailure reports whether n hands an error to unseen code, which may be a helper that panics.
func takesFailure(n *flow.Node) bool {
	return lifetime.Unseen(n) && slices.ContainsFunc(n.Args, func(arg *flow.Value) bool { return arg.Class == sketch.Error })
}

// mayNotReturn reports whether n is a call that sounds fatal, or that takes an error with no sign of what for.
func mayNotReturn(n *flow.Node) bool {
	soundsFatal := slices.ContainsFunc(n.Doubts(), func(doubt flow.Doubt) bool { return doubt.Kind == flow.MayNotReturn })
	hasPurpose := len(n.Results) > 0 || n.Flags&sketch.Invoke != 0 || answersClient(n)
	return soundsFatal || takesFailure(n) && !hasPurpose
}
