package abandoned

import (
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// background is work that runs on a context that never ends.
var background = judge.Form{
	Name: "background",
	Harm: judge.Waste,
	Find: func(f *judge.Function) {
		for _, d := range desertions(f) {
			for n, ctx := range d.listeners() {
				if lifetime.OnBackground(ctx) && lifetime.Limit(ctx) == nil {
					d.suspect(n.Site(), n, "runs on a context that never ends").Needs(d.IsMainWork(n))
				}
			}
		}
	},
}
