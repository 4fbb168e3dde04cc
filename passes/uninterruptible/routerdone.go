package uninterruptible

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// routerDone is a wait for the Done of gin's own context, which is nil unless the engine has ContextWithFallback.
var routerDone = judge.Form{
	Name: "routerdone",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, arm := range f.All(flow.Recv) {
			ctx := arm.Context()
			if ctx == nil || !lifetime.IsRouter(ctx) || !arm.Frame.Own || !arm.Wait.Blocks() {
				continue
			}
			if lifetime.Any(arm.Wait.Arms, func(other *flow.Node) bool { return other != arm && lifetime.Watches(other, ctx) }) {
				continue
			}
			f.Suspect(arm.Pos(), "the Done of gin's own context is nil by default, so this never sees the client leave").
				Step(arm, "this case is never taken").Advise("watch the Done of %s", f.ContextName(ctx)).Needs(f.LacksFallback())
		}
	},
}
