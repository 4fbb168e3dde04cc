package falsesuccess

import (
	"cmp"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// usualEnd is the same as empty or partial, where the end of the context is most often how the function is meant to finish.
var usualEnd = judge.Form{
	Name: "usualend",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, c := range claims(f) {
			if what := cmp.Or(c.lackingResult(), c.lackingWork()); what != "" && c.isUsualEnd() {
				c.suspect(what)
			}
		}
	},
}

func (c claim) isUsualEnd() bool {
	ctx, mode := c.expiry.Context(), c.expiry.Task.Mode
	switch {
	case ctx == nil:
		return false
	case c.expiry.Loop == nil && lifetime.Limit(ctx) != nil:
		return true // a long poll
	case c.expiry.Loop == nil && c.declines():
		return true
	case mode == flow.Goroutine, mode == flow.Escaped && lifetime.FromCaller(ctx) == nil:
		return true // whoever has started it knows of the end
	}
	return c.stopsItself(ctx)
}

// declines reports whether the function only asks the context, and answers with the nil pointer that stands for "nothing".
func (c claim) declines() bool {
	return !c.expiry.Wait.Blocks() && c.frame.Func.Results[0] == sketch.Pointer && c.isOwnReturn()
}

// stopsItself reports whether the function can ask for the end of ctx, other than by tidying up.
func (c claim) stopsItself(ctx *flow.Value) bool {
	return lifetime.Any(c.All(flow.Cancel), func(n *flow.Node) bool { return n.Deferred == nil && lifetime.Cancels(n, ctx) })
}
