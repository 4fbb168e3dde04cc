package latewait

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// pipes is a wait for the output of a command that was killed at an expiry, whose children may have inherited its pipes.
var pipes = judge.Form{
	Name: "pipes",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, a := range missedDeadlines(f) {
			if run := a.awaitedOutput(); run != nil && a.killsOnlyProcess(run) {
				a.suspect(reason{keptPipes, run, awaitsPipes, pipeRemedy(run)})
			}
		}
		for _, kill := range lifetime.Filter(f.All(flow.Call), killsProcess) {
			reportOutputAfter(f, kill)
		}
	},
}

const (
	keptPipes   = "the command's children can keep its pipes open"
	awaitsPipes = "this waits for the pipes to close"
)

func pipeRemedy(run *flow.Node) string {
	if run.Model.Has(models.Reads) {
		return "close the pipe when the time is up"
	}
	return "set WaitDelay on the command"
}

func readsOutput(n *flow.Node) bool { return lifetime.PipedCommand(n) != nil }

func killsProcess(n *flow.Node) bool {
	return models.Owner(n.Name) == "os.Process" && lifetime.Interrupts(n)
}

// reachesChildren reports whether a request may end more than the one process: it signals a group, or cannot be seen.
func reachesChildren(request *flow.Node) bool {
	return request.Op == flow.Call && !killsProcess(request) && !request.Model.Has(models.Flags|models.Writes)
}

// awaitedOutput returns the event at which a task that owes the wait its answer, or one that it joins, waits for a command's output; or nil.
func (a *aftermath) awaitedOutput() *flow.Node {
	for _, arm := range lifetime.Filter(a.wait.Arms, lifetime.Awaits) {
		for _, task := range slices.Concat(answerersOf(arm).tasks, lifetime.Awaited(arm)) {
			run := lifetime.First(task.Nodes, readsOutput)
			if run != nil && lifetime.Above(run, a.answers) == nil && lifetime.Alone(arm) {
				return run
			}
		}
	}
	return nil
}

// killsOnlyProcess reports whether the command is killed, by the waiter or by its context, and nothing is done about its children.
func (a *aftermath) killsOnlyProcess(run *flow.Node) bool {
	command := lifetime.PipedCommand(run)
	// A kill is most often guarded by a test that there is a process, so one on any way to the wait counts.
	mayReachChildren := func(n *flow.Node) bool { return reachesChildren(n) && isRequest(n, a.expiry) && n.Precedes(a.wait) }
	if lifetime.Any(slices.Concat(a.requests, callsAfter(a.expiry)), mayReachChildren) || hasOwnCancel(run.Graph(), command) {
		return false
	}
	endsContext := func(n *flow.Node) bool { return lifetime.Cancels(n, command) }
	expires := a.expiry.Context() != nil && lifetime.Descends(command, a.expiry.Context())
	return expires || lifetime.Any(a.requests, killsProcess) || lifetime.Any(a.requests, endsContext)
}

func hasOwnCancel(g *flow.Graph, command *flow.Value) bool {
	return len(lifetime.CommandSettings(g, command, models.OwnCancel)) > 0
}

// reportOutputAfter follows a kill at an expiry to the waits for that command's output: in its own task, or in the one that it watches over.
func reportOutputAfter(f *judge.Function, kill *flow.Node) {
	expiry, isWatcher := lifetime.Above(kill, lifetime.Expires), kill.Task.IsCallback() || kill.Task.Mode == flow.Goroutine
	if expiry == nil && !kill.Task.IsCallback() {
		return
	}
	trigger, runs := cmp.Or(expiry, kill.Task.Origin), kill.Following()
	if lifetime.AnyBelow(cmp.Or(expiry, kill.Task.Entry), func(n *flow.Node) bool { return n.Name == models.KillGroup }) {
		return // the children are killed too
	}
	if isWatcher {
		runs = append(runs, kill.Task.Origin.Following()...)
	}
	waitsForIt := func(n *flow.Node) bool {
		command := lifetime.PipedCommand(n)
		return command != nil && kill.Args[0].DependsOn(command.MayBe)
	}
	run := lifetime.First(runs, waitsForIt) // a later one finds the pipes closed
	if run == nil || !flow.Own(trigger, run) {
		return
	}
	found := f.Suspect(run.Site(), "after the command is killed, %s has no limit, and %s", f.Callee(run.Site()), keptPipes).
		Step(trigger, "time is up here").Step(kill, "this ends only the one process").Step(run, awaitsPipes).
		Advise("%s", pipeRemedy(run)).CausedAt(trigger.Pos()).Needs(f.HoldsUp(run))
	if expiry != nil {
		found.Needs(f.GivesUp(expiry, judge.AtAll))
	}
}
