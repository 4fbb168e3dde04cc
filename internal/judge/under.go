package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

// WorksUnder answers: does the function mean its work to end with the context at hand?
// One that takes a context says so by that, but a handler gets a request whether or not it wants one.
func (f *Function) WorksUnder(ctx *flow.Value) Answer {
	if lifetime.IsRequest(ctx) && !lifetime.UsesContextOf(f.Graph, ctx) {
		return unknown("The handler does no work under its request's context, so the call may be meant to finish.")
	}
	return yes("") // goes without saying
}

// IsMainWork answers, for a call on a context that never ends: is it what its task is there for?
// Where the task has given another context to a call before it, the choice of this one is meant.
func (f *Function) IsMainWork(call *flow.Node) Answer {
	worksUnderOther := func(n *flow.Node) bool {
		return n.Op == flow.Call && n.Task == call.Task && slices.ContainsFunc(lifetime.Uses(n), lifetime.CanEnd)
	}
	if lifetime.Above(call, worksUnderOther) != nil {
		return no("The work before it is given a context that can end, so this is a last step that is meant to finish.")
	}
	return yes("") // goes without saying
}
