package uncancelled

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/syntax"
)

// A remedy is what mends all the paths that lose one context.
type remedy struct {
	advice string
	edits  []analysis.TextEdit
}

const deferFix = "Defer the cancel function"

// carefully is the remedy where the uses of the context have not been looked at.
var carefully = remedy{advice: "call the cancel function on every path, once nothing needs the context"}

func (d *derivation) findRemedy() remedy {
	switch {
	case d.amongMany:
		return carefully
	case !d.givesFunction():
		return remedy{advice: fmt.Sprintf("close or stop what %s returns, on each path that does not hand it on", d.f.Callee(d.Site()))}
	}
	return remedy{cancelAdvice(d.f.Source, d.Node), deferCancel(d.f.Source, d.Node)}
}

// givesFunction reports whether the user's own code gets a function to call, and not just an object that keeps one.
func (d *derivation) givesFunction() bool {
	entered := d.Frame.Entered()
	return entered == nil || slices.ContainsFunc(entered.Results, func(result *flow.Value) bool {
		return result.Holds(d.cancel) && slices.ContainsFunc(result.Alts(), isFunction)
	})
}

func isFunction(v *flow.Value) bool { return v.Kind == flow.CancelFunc || v.Kind == flow.Func }

// cancelAdvice says how to cancel a context that a path leaves live. It advises a defer only where that is shown to be right.
func cancelAdvice(source syntax.Package, derive *flow.Node) string {
	if source.Loop(derive.Site()) != nil {
		return "call the cancel function on every path through the loop, once that pass's work is done"
	}
	switch use := outliver(derive); {
	case use == nil:
		return "defer the cancel function straight after the context is made"
	case use.Op == flow.Spawn:
		return "work that starts here still needs the context after the return: call the cancel function when that work ends, and on each path that does not start it"
	case use.Op == flow.Return:
		return "the result still needs the context: return the cancel function with it, and call it on each path that returns no such result"
	case use.Op == flow.Defer:
		return "an earlier defer still needs the context: call the cancel function at the end of that"
	case use.Op == flow.Call, use.Op == flow.Derive:
		return "call the cancel function on every path once the work is over; if a call keeps the context for later work, leave that to whatever stops the work"
	}
	return "the context is kept for later: keep the cancel function with it, for its owner to call, and call it on each path that does not keep it"
}
