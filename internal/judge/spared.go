package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// These are the signs that a context is meant to outlive the function that makes it.

func (f *Function) dismissesCancel(n *flow.Node) string {
	if n.Op != flow.Derive || len(n.Results) != 2 {
		return ""
	}
	if lifetime.Any(f.On(n.Results[1]), lifetime.Is(flow.Cancel)) && f.Source.IsDismissed(n.Site()) {
		return "The code calls the cancel function on some paths, and assigns it to _ for the others."
	}
	return ""
}

func (f *Function) sparesSuccess(test *flow.Node) string {
	if test.Op != flow.Assume || test.Holds || test.Deferred == nil {
		return ""
	}
	if test.Obj.Class != sketch.Error || test.Obj.Kind != flow.Result {
		return ""
	}
	cancelsItsContext := func(n *flow.Node) bool {
		return slices.ContainsFunc(lifetime.Cancelled(n), func(ctx *flow.Value) bool { return lifetime.Watches(test.Obj.Node, ctx) })
	}
	if failed := lifetime.Sibling(test); failed != nil && lifetime.AnyBelow(failed, cancelsItsContext) {
		return "The deferred cancel is for failure alone, so what succeeds is meant to go on."
	}
	return ""
}
