package sharedcancel

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// callersOwn returns the parameter that ctx surely descends from, or nil.
func callersOwn(ctx *flow.Value) *flow.Value {
	for _, v := range lifetime.CertainLineage(ctx) {
		param := lifetime.FromCaller(v)
		if isParam := v == param || v.Kind == flow.Field; isParam && param != nil && param.Frame.Own {
			return param
		}
	}
	return nil
}

// underCaller returns the caller's context whose end would make n fail, or nil.
func underCaller(n *flow.Node) *flow.Value {
	waits := n.Op == flow.Recv && n.Wait.Blocks()
	canFail := lifetime.Failure(n) != nil && lifetime.Works(n)
	if !waits && !canFail {
		return nil
	}
	for _, ctx := range lifetime.Uses(n) {
		if param := callersOwn(ctx); param != nil {
			return param
		}
	}
	return nil
}

func isUnderCaller(n *flow.Node) bool { return underCaller(n) != nil }

// sortsErrors reports whether the function tests for a context's error, and so can tell a cancellation from other outcomes.
func sortsErrors(f *judge.Function) bool { return len(f.All(flow.Test)) > 0 }

// keepings returns the events that keep something where later calls find it.
func keepings(f *judge.Function) []*flow.Node {
	return lifetime.Filter(lifetime.Keepings(f.Graph), func(n *flow.Node) bool { return !n.Obj.Local() })
}

// missAbove returns the nearest test above n that has found nothing, or false, in something that pick picks; or nil.
func missAbove(n *flow.Node, pick func(*flow.Value) bool) *flow.Node {
	return lifetime.Above(n, func(test *flow.Node) bool { return test.Op == flow.Assume && !test.Holds && pick(test.Obj) })
}

// isHeldByParameter reports whether v was read from the receiver or another parameter.
func isHeldByParameter(v *flow.Value) bool {
	return v.Kind == flow.Content && v.Args[0].Root().Kind == flow.Param
}

const (
	failsAllWhoJoined = "the shared call runs on the first caller's %s, so its cancellation fails everyone who joined"
	failsAllWhoFollow = "this runs only once, on the first caller's %s, so its cancellation is kept for every later caller"

	adviseDetaching = "run it on context.WithoutCancel with a timeout of its own, and let each caller wait under its own context"
)

// suspectUse starts a candidate for work under a caller's context. The message takes that context's name.
func suspectUse(f *judge.Function, use, cause *flow.Node, message string) *judge.Candidate {
	ctx := underCaller(use)
	return f.Suspect(use.Site(), message, f.ContextName(ctx)).CausedAt(cause.Site()).About(cause.Pos()).
		Needs(f.CanEnd(ctx, judge.MidRun), f.Heeds(use))
}
