package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// fewTries is how many attempts a library's default pauses fit into a tolerable wait.
const fewTries = 3

// KeepsTrying is TakesLong for a call of a library that retries or polls.
func (f *Function) KeepsTrying(call *flow.Node) Answer {
	isSetting := func(traits models.Traits, fits func(last *flow.Value) bool) bool {
		return slices.ContainsFunc(call.Args, func(arg *flow.Value) bool {
			return arg.DependsOn(func(v *flow.Value) bool {
				return v.Kind == flow.Result && v.Node.Model.Has(traits) && fits(v.Node.Args[len(v.Node.Args)-1])
			})
		})
	}
	hasTimeout := call.Model.Has(models.Awaits) && len(call.Args) == 3
	switch {
	case hasTimeout && call.Args[1].Kind == flow.Const && call.Args[1].Int <= int64(tolerableWait):
		return no("The polling is over within %v.", tolerableWait)
	case isSetting(models.CountsTries, func(n *flow.Value) bool { return n.Kind == flow.Const && n.Int <= fewTries }):
		return no("There are only a few attempts.")
	case isSetting(models.EndsTries, func(*flow.Value) bool { return true }):
		return no("A policy picks the errors that are tried again, and may leave out the context's.")
	}
	return unknown("How long the attempts go on depends on the policy.")
}

// PausesBetween is TakesLong for a helper's loop that makes attempts and does not watch ctx.
func (f *Function) PausesBetween(loop *flow.Loop, ctx *flow.Value) Answer {
	isHelpers := func(n *flow.Node) bool { return !n.Frame.Owner().Inside(loop.Head.Frame) }
	pause := lifetime.First(loop.Nodes(), func(n *flow.Node) bool {
		return isHelpers(n) && lifetime.Pauses(n) && len(n.Arms) == 1 && lifetime.Duration(n.Arms[0]) != nil
	})
	if pause != nil {
		return pausesAddUp(lifetime.Longest(lifetime.Duration(pause.Arms[0]), loop), lifetime.Passes(loop))
	}
	asksPolicy := func(n *flow.Node) bool { return isHelpers(n) && n.Op == flow.Call && n.Name == "" }
	if lifetime.Any(loop.Nodes(), asksPolicy) && lifetime.Any(loop.Nodes(), func(n *flow.Node) bool { return n.Context() == ctx }) {
		return unknown("The attempt checks the context in order to stop, and the helper's policy cannot be seen.")
	}
	return no("The helper is not seen to pause between attempts.")
}
