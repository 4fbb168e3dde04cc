package abandoned

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// service is work for one caller that runs on a context kept in a field.
var service = judge.Form{
	Name: "service",
	Harm: judge.Waste,
	Find: func(f *judge.Function) {
		for _, d := range desertions(f) {
			if d.expired == nil || lifetime.FromCaller(d.expired) == nil {
				continue
			}
			for n, ctx := range d.listeners() {
				if ctx.Kind == flow.Content && lifetime.Works(n) {
					d.suspect(n.Site(), n, "runs on %s, which outlives the call,", f.ContextName(ctx))
				}
			}
		}
	},
}
