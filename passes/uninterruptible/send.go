package uninterruptible

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// send is a bare send on a channel that callers share: a queue for a worker, or a home-made semaphore.
var send = judge.Form{
	Name: "send",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, arm := range f.All(flow.Send) {
			isMiddlewares := arm.Obj.Kind == flow.Channel && arm.Task.Mode == flow.Escaped && arm.Obj.Before(arm.Task.Entry)
			if !lifetime.Alone(arm) || !isShared(arm.Obj) && !isMiddlewares {
				continue
			}
			ctx := waitContext(f, arm)
			if ctx == nil {
				continue
			}
			f.Suspect(arm.Site(), "%s does not watch %s, so while the channel is full a cancelled caller stays blocked", f.Waited(arm.Wait), f.ContextName(ctx)).
				StepAt(ctx.Pos, "the context is at hand").Step(arm, "but this cannot see it").
				Advise("send in a select that also has a case for the context's Done").
				Needs(f.CanEnd(ctx, judge.MidRun), f.Fills(arm, ctx), f.HoldsUpRequest(arm))
		}
	},
}

// isShared reports whether a channel is kept by the function's receiver or package, and is not one call's own.
func isShared(ch *flow.Value) bool {
	owners := ch.Owners()
	owner := owners[len(owners)-1]
	isLasting := owner.Kind == flow.Global || owner.Kind == flow.Param && owner.Int == 0
	return ch.Kind == flow.Content && isLasting && !slices.ContainsFunc(owners, lifetime.IsElement)
}
