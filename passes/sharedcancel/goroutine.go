package sharedcancel

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// goroutine is a query or handler that starts, once for all callers, a lasting goroutine on its own caller's context.
var goroutine = judge.Form{
	Name: "goroutine",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, share := range sharings(f) {
			for _, start := range lifetime.Filter(share.inside, lifetime.Is(flow.Spawn)) {
				if !share.Frame.Own || start.Started.Mode != flow.Goroutine {
					continue
				}
				use, ctx := servesUnderCaller(start.Started)
				if ctx == nil {
					continue
				}
				if isRequest := ctx.Class != sketch.Context; !isRequest && !isQuery(share.Frame) {
					continue // the caller of a Start means its context to govern the service
				}
				f.Suspect(start.Site(), "this goroutine starts only once, on the first caller's %s, so it stops for everyone when that ends", f.ContextName(ctx)).
					Step(share.Node, "only the first caller runs this").Step(use, "its context stops the goroutine for good").
					Advise("start it on a context that lives as long as its owner").
					CausedAt(share.Site()).About(share.Pos()).Needs(f.CanEnd(ctx, judge.MidRun))
			}
		}
	},
}

func isQuery(frame *flow.Frame) bool {
	return slices.ContainsFunc(frame.Func.Results, func(class sketch.Class) bool { return class != sketch.Error && class != sketch.Chan })
}

// servesUnderCaller returns the event by which a task lasts as long as a caller's context, and that context; or nil.
// The task loops under it, or is nothing but an interface's method that takes it and gives no result.
func servesUnderCaller(task *flow.Task) (*flow.Node, *flow.Value) {
	for _, n := range task.Nodes {
		if ctx := underCaller(n); ctx != nil && n.Loop != nil {
			return n, ctx
		}
		isBareMethod := !task.Seen() && n.Flags&sketch.Invoke != 0 && len(n.Results) == 0
		if uses := lifetime.Uses(n); isBareMethod && len(uses) > 0 {
			return n, callersOwn(uses[0])
		}
	}
	return nil, nil
}
