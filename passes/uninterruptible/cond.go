package uninterruptible

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// cond is a wait on a sync.Cond that nothing wakes when the context ends.
var cond = judge.Form{
	Name: "cond",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, wake := range f.All(flow.Wake) {
			ctx := waitContext(f, wake)
			if ctx == nil || isInterrupted(f, ctx) || isWokenInTime(f, wake.Obj) {
				continue
			}
			f.Suspect(wake.Site(), "%s cannot see %s, and nothing wakes it when that ends, so a cancelled caller stays parked", f.Callee(wake.Site()), f.ContextName(ctx)).
				StepAt(ctx.Pos, "the context is at hand").Step(wake, "but this cannot see it").
				Advise("call Broadcast, under the lock, from context.AfterFunc, and check the context before each wait").
				Needs(f.CanEnd(ctx, judge.MidRun), f.IsMeantToHeed(wake, ctx), f.HoldsUpRequest(wake))
		}
	},
}

// waitContext returns the context that a caller expects to end a wait, or nil.
func waitContext(f *judge.Function, n *flow.Node) *flow.Value {
	isInHelper := n.Local() && lifetime.InBlindHelper(n) && lifetime.Near(n)
	if !n.Frame.Own && !isInHelper || n.Task.Mode != flow.Main && !f.IsHandler(n.Task) {
		return nil
	}
	return heeded(f, lifetime.AtHand(n), n)
}

// isWokenInTime reports whether any function that knows a sync.Cond wakes it on a timer, or at the end of a context.
func isWokenInTime(f *judge.Function, cond *flow.Value) bool {
	graphs := []*flow.Graph{f.Graph}
	for _, home := range cond.Homes() {
		users, _ := f.Package.Users(home)
		graphs = append(graphs, users...)
	}
	wakesInTime := func(n *flow.Node) bool {
		if !n.Model.Has(models.Wakes) || !n.Args[0].Matches(cond) {
			return false
		}
		return n.Task.IsCallback() || lifetime.Above(n, func(arm *flow.Node) bool { return arm.Wait != nil && arm.Wait.Blocks() && lifetime.Bounds(arm) }) != nil
	}
	return slices.ContainsFunc(graphs, func(g *flow.Graph) bool { return lifetime.Any(g.All(flow.Call), wakesInTime) })
}
