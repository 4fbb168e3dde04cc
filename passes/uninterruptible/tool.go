package uninterruptible

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// tool is a command of a kind that is seldom meant to be killed, so it has no fix.
var tool = judge.Form{
	Name: "tool",
	Harm: judge.SlowShutdown,
	Find: func(f *judge.Function) {
		for _, c := range blindCalls(f) {
			if c.isCommand() && isLeftToFinish(f, c) {
				suspectCommand(f, c)
			}
		}
	},
}

func isLeftToFinish(f *judge.Function, c blindCall) bool {
	switch {
	case lifetime.SeenToExpire(f.Graph, c.ctx):
		return false // the deadline shows that it is meant to be stopped
	case sharesTerminal(c.Node) || f.Source.InCommand(c.Site()):
		return true // it gets the user's interrupt too
	case lifetime.IsRequest(c.ctx):
		return !lifetime.UsesContextOf(f.Graph, c.ctx) // a handler's job, whether or not its client stays
	case twinOfCallee(f, c.Node) != "" || setsTimeout(f):
		return false
	case !namesProgram(c.Node):
		return dropsFailure(c.blocking) && hasOtherUses(f, c.ctx) // it only probes
	}
	// A named tool is a side step, if the function cannot fail or has other uses for its context.
	return len(f.Func.Results) == 0 || hasOtherUses(f, c.ctx)
}

func hasOtherUses(f *judge.Function, ctx *flow.Value) bool {
	isWorkedUnder := ctx.Class == sketch.Context && lifetime.Any(lifetime.Watchers(f.Graph, ctx), lifetime.Is(flow.Call))
	return isWorkedUnder || lifetime.IsPassedOn(f.Graph, ctx)
}

func dropsFailure(run *flow.Node) bool { return run.Op == flow.Call && run.Flags&sketch.Unused != 0 }

func setsTimeout(f *judge.Function) bool {
	return lifetime.Any(f.All(flow.Derive), func(n *flow.Node) bool { return n.Frame.Own && n.Model.Has(models.Timed) })
}

// sharesTerminal reports whether a command is given the program's own input or output.
func sharesTerminal(made *flow.Node) bool {
	isOwnStream := func(store *flow.Node) bool {
		return store.Val.Kind == flow.Content && store.Val.Args[0].Kind == flow.Global
	}
	return slices.ContainsFunc(made.Results[0].Parts(), func(field *flow.Value) bool {
		isStream := field.Name == "os/exec.Cmd.Stdin" || field.Name == "os/exec.Cmd.Stdout"
		return isStream && lifetime.Any(field.Stores(), isOwnStream)
	})
}
