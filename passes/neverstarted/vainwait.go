package neverstarted

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// vainWait is a wait, with no other way out, for the reply of a task or request that may have been refused.
var vainWait = judge.Form{
	Name: "vainwait",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for wait := range lifetime.BareReceives(f.Graph) {
			if replies := repliesTo(wait); len(replies) > 0 && wait.Loop == nil {
				reportRefusedTask(f, wait, replies[0])
			}
		}
		for _, r := range requests(f) {
			mayDeliver := func(n *flow.Node) bool {
				letsGo := lifetime.Releases(n) || n.Op == flow.Spawn
				return lifetime.Signals(n, r.wait) || letsGo && n.Carries(r.wait.Obj)
			}
			for _, refusal := range lifetime.Filter(r.send.Wait.Arms, refuses) {
				reportVainWait(f, refusal, r.wait, r.workers[0], mayDeliver)
			}
		}
	},
}

func reportRefusedTask(f *judge.Function, wait, reply *flow.Node) {
	task := reply.Task
	for _, refusal := range refusalsOf(task.Origin) {
		mayStart := func(n *flow.Node) bool {
			waitsForMore := n.Wait != nil && n.Wait != refusal.Wait && n.Wait.Blocks()
			return waitsForMore || lifetime.HandsOver(n, task)
		}
		if flow.Own(refusal, wait) {
			reportVainWait(f, refusal, wait, reply, mayStart)
		}
	}
}

// refusalsOf returns the branches by which a launcher or a select decides against a launch.
func refusalsOf(launch *flow.Node) []*flow.Node {
	return lifetime.Filter(launch.Task.Nodes, func(n *flow.Node) bool {
		if !lifetime.Branches(n) || n.Loop != nil || n.Prev[0].ID > launch.ID {
			return false
		}
		givesUp := n.Op == flow.Default || n.Wait != nil && (lifetime.Stops(n) || n.Timed())
		calleeDecides := n.Op == flow.Assume && !n.Frame.Own
		if !givesUp && !calleeDecides {
			return false
		}
		return n.Prev[0].Precedes(launch) && !n.Precedes(launch) && !launch.Precedes(n)
	})
}

// reportVainWait follows a refusal to the wait, unless it comes to an event that may bring the reply after all.
func reportVainWait(f *judge.Function, refusal, wait, answer *flow.Node, mayDeliver func(*flow.Node) bool) {
	if path := flow.From(refusal).Reach(wait, lifetime.At(mayDeliver)); path != nil {
		f.Suspect(wait.Pos(), "the task that answers %s may never start, and then this wait never ends", f.Subject(wait, "the channel")).
			Step(refusal, "this way, the task does not run").Step(answer, "only the task answers").Step(wait, blocksForEver).
			Advise("do not wait if the task was refused").
			Needs(f.CanTurn(refusal), f.Awaited(wait.Task)).Along(path)
	}
}
