package latewait

import (
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// shell is a wait for the output of a script, a launcher or a user's command line that runs under a context.
// The context's end kills that process, but not the programs that it has started.
var shell = judge.Form{
	Name: "shell",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		reported := map[*flow.Value]bool{} // a later wait finds the pipes closed
		for _, run := range f.All(flow.Call) {
			command := lifetime.PipedCommand(run)
			if command == nil || reported[command] || isLeftToFinish(run.Task) {
				continue
			}
			made := lifetime.First(makersOf(command), func(made *flow.Node) bool { return startsOthers(f, made) })
			if made == nil || !flow.Own(made, run) || isTended(run, command) {
				continue
			}
			reported[command] = true
			ctx := made.Args[0]
			f.Suspect(run.Site(), "after %s ends, %s has no limit, and %s", f.ContextName(ctx), f.Callee(run.Site()), keptPipes).
				Step(lifetime.Limit(ctx), "the command gets a time limit").Step(made, "the context's end kills only this process").
				Step(run, awaitsPipes).Advise("%s", pipeRemedy(run)).About(made.Pos()).Needs(f.CanEnd(ctx, judge.ByDeadline))
		}
	},
}

// isLeftToFinish reports whether a task is a goroutine for which its starter does not wait, or not for long.
func isLeftToFinish(task *flow.Task) bool {
	isAbandoned := func(a lifetime.Abandonment) bool { return a.Work == task }
	return task.Mode == flow.Goroutine && (!lifetime.HoldsUpCaller(task) || slices.ContainsFunc(lifetime.Abandonments(task.Entry.Graph()), isAbandoned))
}

// makersOf returns the calls that make a command under a context: here, or in a helper that gives it.
func makersOf(command *flow.Value) (makers []*flow.Node) {
	for _, v := range command.Alts() {
		if v.Kind == flow.Result && v.Node.Model.Has(models.Bound) && v.Node.Local() && lifetime.CanEnd(v.Node.Args[0]) {
			makers = append(makers, v.Node)
		}
	}
	return makers
}

// startsOthers reports whether a command hands a shell a pipeline or a script that is not fixed. Under a timeout in sight,
// so does one that is known to start helpers, or that takes both program and arguments from one list.
func startsOthers(f *judge.Function, made *flow.Node) bool {
	texts, program := f.Source.Texts(made.Pos()), made.Args[1]
	_, fixed := made.Args[len(made.Args)-1].Constant()
	isCompound := func(text string) bool { return strings.ContainsAny(text, "|;&") }
	if slices.ContainsFunc(texts, models.IsShell) {
		return !fixed || slices.ContainsFunc(texts, isCompound)
	}
	if !fixed && slices.ContainsFunc(f.Source.PossibleTexts(made.Pos(), 1), models.IsShell) {
		return true
	}
	isFromList := !fixed && program.Kind == flow.Content && lifetime.IsElement(program.Args[0])
	return lifetime.Limit(made.Args[0]) != nil && (isFromList || models.StartsHelpers(f.Source.LeadingTexts(made.Pos())))
}

// isTended reports whether anything else has a say in how the command ends.
func isTended(run *flow.Node, command *flow.Value) bool {
	handsOn := func(n *flow.Node) bool {
		isUnknown := n.Op == flow.Call && n.Model == (models.Model{}) && models.PackageOf(n.Name) != "os/exec"
		return isUnknown && slices.ContainsFunc(n.Args, command.MayBe) || n.Name == models.KillGroup
	}
	return hasOwnCancel(run.Graph(), command) || lifetime.Any(run.Graph().All(flow.Call), handsOn)
}
