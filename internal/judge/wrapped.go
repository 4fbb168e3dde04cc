package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// ArrivesWrapped answers, for an error that can be wrapped somewhere: is it wrapped when a context's end is the cause?
func (t *Trace) ArrivesWrapped(err *link.Node) Answer {
	isBare := func(a link.Atom) bool { return a.Kind == link.Failure && !a.Wrapped }
	if !slices.ContainsFunc(t.Values(err), isBare) {
		return yes("A context's end is never seen to arrive bare.")
	}
	call := err
	if err.Op == outline.Result {
		call = err.Base
	}
	if call.Op == outline.Call && len(call.Callees()) == 1 {
		return no("The callee also gives its context's own error, most often for this very test.")
	}
	return unknown("A context's end arrives bare on some paths.")
}
