package latewait

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// shell is a wait for the output of a script or a user's command line that runs under a timeout.
// The timeout kills that process, but not the programs that it has started.
var shell = judge.Form{
	Name: "shell",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, run := range f.All(flow.Call) {
			if !run.Frame.Own || !awaitsPipes(run) {
				continue
			}
			if run.Task.Mode == flow.Goroutine {
				continue // it is the wait for the goroutine that would be late
			}
			commands := run.Args[0].Alts()
			i := slices.IndexFunc(commands, func(command *flow.Value) bool { return isTimed(command) && runsAnything(f, command.Node) })
			if i < 0 || isTended(run, commands[i]) {
				continue
			}
			made := commands[i].Node
			ctx := made.Args[0]
			f.Suspect(run.Pos(), "after %s ends, %s has no limit, and %s", f.ContextName(ctx), f.Callee(run.Pos()), keptPipes).
				Step(lifetime.Limit(ctx), "the command gets a time limit").Step(made, "which kills only this process").
				Step(run, "this waits for the pipes to close").
				Advise("set WaitDelay on the command").About(made.Pos()).Needs(f.CanEnd(ctx, judge.ByDeadline))
		}
	},
}

// isTimed reports whether the function makes a command under a context with a deadline.
func isTimed(command *flow.Value) bool {
	if command.Kind != flow.Result || !command.Node.Model.Has(models.Bound) {
		return false
	}
	return command.Node.Frame.Own && lifetime.Limit(command.Node.Args[0]) != nil
}

// runsAnything reports whether a command hands a shell a script that is not fixed, or takes both program and arguments from one list.
func runsAnything(f *judge.Function, made *flow.Node) bool {
	if _, fixed := made.Args[len(made.Args)-1].Constant(); fixed {
		return false
	}
	program := made.Args[1]
	isFromList := program.Kind == flow.Content && lifetime.IsElement(program.Args[0])
	return isFromList || slices.ContainsFunc(f.Source.Texts(made.Pos()), models.IsShell)
}

// isTended reports whether anything else has a say in how the command ends.
func isTended(run *flow.Node, command *flow.Value) bool {
	isOwnCancel := func(field *flow.Value) bool { return field.Name == models.OwnCancel && len(field.Stores()) > 0 }
	handsOn := func(n *flow.Node) bool {
		isUnknown := n.Op == flow.Call && n.Model == (models.Model{})
		return isUnknown && models.PackageOf(n.Name) != models.PackageOf(run.Name) && slices.ContainsFunc(n.Args, command.MayBe)
	}
	return slices.ContainsFunc(slices.Concat(command.Parts(), run.Args[0].Parts()), isOwnCancel) || lifetime.Any(run.Graph().Carrying(command), handsOn)
}
