package ignoreddone

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// restart is a loop that finds a call's error to be context.Canceled, and makes the call again with the same context.
var restart = judge.Form{
	Name: "restart",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, test := range lifetime.Filter(f.All(flow.Test), lifetime.TestsCanceled) {
			if test.Obj.Kind != flow.Result {
				continue
			}
			call := test.Obj.Node
			if call.Loop == nil || call.Loop.Counted || !flow.Own(call, test, call.Loop.Head) {
				continue
			}
			contexts := lifetime.Uses(call)
			if len(contexts) != 1 || contexts[0].Kind == flow.Choice || call.Loop.Renews(contexts[0]) {
				continue
			}
			ctx := contexts[0]
			if again := cancelledRound(call, test.Obj); again != nil {
				loop := f.LoopPos(call.Loop)
				f.Suspect(test.Site(), "once %s ends, the loop finds context.Canceled and calls %s again, for ever", f.ContextName(ctx), f.Callee(call.Site())).
					Step(call, "this fails at once").Step(test, "the cancellation is recognised here").StepAt(loop, "and nothing on its path leaves this loop").
					Advise("return when the error is context.Canceled").
					About(loop, call.Site()).Along(again).Needs(f.CanEnd(ctx, judge.AtAll))
			}
		}
	},
}

// cancelledRound returns a path from a call back to itself that depends on nothing but its error being context.Canceled, or nil.
func cancelledRound(call *flow.Node, err *flow.Value) *flow.Path {
	mayDiffer := func(p *flow.Path) bool {
		switch {
		case !call.Loop.Contains(p.Node), p.Op == flow.Wait, p.Op == flow.Lock:
			return true
		case p.Op == flow.Store:
			return p.Val.Class == sketch.Context
		case p.Op != flow.Assume:
			return false
		case p.Obj == err:
			return !p.Holds
		case p.Obj.Kind != flow.Compare || !slices.Contains(p.Obj.Args, err):
			return true
		}
		return p.Holds != slices.ContainsFunc(p.Obj.Args, lifetime.IsCanceled)
	}
	again := flow.From(call).Reach(call, mayDiffer)
	if again == nil || !again.Passes(lifetime.FindsCanceled) {
		return nil
	}
	return again
}
