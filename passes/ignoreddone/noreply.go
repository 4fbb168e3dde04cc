package ignoreddone

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// noReply is a Done case that leaves on a deadline, but on a cancellation goes on to use a reply that never came.
var noReply = judge.Form{
	Name: "noreply",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, arm := range notices(f) {
			reply := lifetime.First(arm.Wait.Arms, func(other *flow.Node) bool { return other.Op == flow.Recv && other.Flags&sketch.Unused == 0 })
			if reply == nil || !arm.Frame.Own {
				continue
			}
			tests := lifetime.Filter(lifetime.Below(arm), lifetime.Is(flow.Test))
			switch {
			case len(tests) != 1 || tests[0].Val.Sentinel() != models.DeadlineExceeded || !mayReturn(arm):
				continue
			case lifetime.OnBackground(arm.Context()):
				continue // no caller can cancel it
			}
			use := blindUse(arm, reply.Val)
			if use == nil {
				continue
			}
			f.Suspect(arm.Pos(), "this case leaves only on a deadline, so when %s is cancelled the code goes on with a reply that never came", f.ContextName(arm.Context())).
				Step(tests[0], "a cancellation is not this error").Step(use.Node, "and this counts on the reply").
				Advise("return whatever the context's error is").
				Along(use).Needs(f.GivesUp(arm, judge.AtAll))
		}
	},
}

// blindUse returns a path on which a cancellation leads from the arm to a use of the reply, or nil.
func blindUse(arm *flow.Node, reply *flow.Value) *flow.Path {
	hasDefault := func(v *flow.Value) bool { return v.MayBe(reply) && v.Solid() != reply }
	isReply := func(v *flow.Value) bool { return v != nil && v.DependsOn(reply.MayBe) && !v.DependsOn(hasDefault) }
	uses := func(p *flow.Path) bool {
		return !arm.Dominates(p.Node) && (isReply(p.Obj) || slices.ContainsFunc(p.Operands(), isReply))
	}
	makesUp := func(p *flow.Path) bool {
		return p.Op == flow.Again || p.Blocks() || arm.Dominates(p.Node) && lifetime.Acts(p.Node)
	}
	isDeadline := func(n *flow.Node) bool { return n.Op == flow.Assume && n.Holds && arm.Dominates(n) }

	use := flow.From(arm).Search(uses, makesUp)
	if use == nil || testsPresence(use.Node, reply) || use.Passes(isDeadline) {
		return nil
	}
	return use
}

// testsPresence reports whether n asks if v is nil or empty.
func testsPresence(n *flow.Node, v *flow.Value) bool {
	isLength := func(w *flow.Value) bool { return w.Kind == flow.Len }
	return n.Op == flow.Assume && (n.Obj.MayBe(v) || n.Obj.DependsOn(isLength))
}
