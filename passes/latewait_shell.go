package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// checkKilledShells reports a script that runs under a timeout, and whose output is awaited with no limit.
// The timeout kills the shell, but not the programs that it has started.
func (c *checker) checkKilledShells() {
	for _, run := range c.All(flow.Call) {
		if run.Model.Fails != models.Killed || !run.Frame.Own {
			continue
		}
		commands := run.Args[0].Alts()
		i := slices.IndexFunc(commands, c.isTimedShell)
		if i < 0 || !hasPipes(run) || c.isTended(run, commands[i]) {
			continue
		}
		made := commands[i].Node
		limit := lifetime.Limit(made.Args[0])
		c.report(run.Pos(), "after %s ends, %s has no limit, and the command's children can keep its pipes open", c.contextName(made.Args[0]), c.callee(run.Pos())).
			step(limit, "the script gets a time limit").step(made, "which kills only this process").step(run, "this waits for the pipes to close").
			advise("set WaitDelay on the command").about(made.Pos()).strictIf(c.InTest)
	}
}

// isTimedShell reports whether a command runs a script that is not fixed, under a context with a deadline:
// it hands one to a shell, or takes both program and arguments from one list.
func (c *checker) isTimedShell(command *flow.Value) bool {
	if command.Kind != flow.Result || !command.Node.Model.Has(models.Bound) || !command.Node.Frame.Own {
		return false
	}
	made := command.Node
	_, fixed := made.Args[len(made.Args)-1].Constant()
	program := made.Args[1]
	isCommandLine := program.Kind == flow.Content && program.Args[0].Kind == flow.ElemAddr
	return !fixed && lifetime.Limit(made.Args[0]) != nil && (isCommandLine || slices.ContainsFunc(c.source.Texts(made.Pos()), models.IsShell))
}

// isTended reports whether anything else has a say in how the command ends.
func (c *checker) isTended(run *flow.Node, command *flow.Value) bool {
	return run.Task.Mode == flow.Goroutine || anyOf(c.Nodes, func(n *flow.Node) bool {
		setsCancel := n.Op == flow.Store && models.Member(n.Obj.Name) == "Cancel"
		handsOn := n.Op == flow.Call && n.Model == (models.Model{}) && models.PackageOf(n.Name) != models.PackageOf(run.Name) && slices.ContainsFunc(n.Args, command.MayBe)
		return setsCancel || handsOn
	})
}
