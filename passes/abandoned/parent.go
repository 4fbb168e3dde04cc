package abandoned

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// parent is work that runs on the caller's context, while the wait has a limit of its own.
var parent = judge.Form{
	Name: "parent",
	Harm: judge.Waste,
	Find: func(f *judge.Function) {
		for _, d := range desertions(f) {
			for n, ctx := range d.listeners() {
				if d.lacksLimit(ctx) && !d.endsOnReturn(ctx) {
					d.suspect(n.Site(), n, "runs on %s, which has no such limit,", f.ContextName(ctx))
				}
			}
		}
	},
}

func (d desertion) lacksLimit(ctx *flow.Value) bool {
	if d.expired != nil {
		return lifetime.Outlasts(ctx, d.expired)
	}
	return lifetime.FromCaller(ctx) != nil && lifetime.Limit(ctx) == nil
}

// endsOnReturn reports whether ctx is that of the request which the function serves. The server cancels it as the handler returns.
func (d desertion) endsOnReturn(ctx *flow.Value) bool {
	param := lifetime.FromCaller(ctx)
	return param != nil && lifetime.IsRequest(param) && param.Frame == d.exit.Task.Frame() && d.IsHandler(d.exit.Task)
}
