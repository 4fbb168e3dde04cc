package latewait

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// heldLock is a wait for work to finish, made under a lock that the work takes on its way there.
var heldLock = judge.Form{
	Name:        "heldlock",
	Harm:        judge.Hang,
	BreaksTests: true,
	Find: func(f *judge.Function) {
		if !lifetime.Any(f.All(flow.Wait), awaitsEnd) {
			return
		}
		for _, lock := range f.All(flow.Lock) {
			for _, way := range lifetime.HeldAt(lock, awaitsEnd) {
				wait := way.Node
				if !flow.Own(lock, wait) || !canHang(way) {
					continue
				}
				if need := contenderFor(lock, wait.Arms[0]); need != nil {
					name := f.Subject(lock, "the lock")
					f.Suspect(wait.Site(), "%s holds %s, which the work needs before it can finish, so both can block for ever", f.Waited(wait), name).
						Step(lock, "the lock is taken here").Step(need, "the work waits for it here").Step(wait, "and this waits for the work").
						Advise("release %s before the wait", name).CausedAt(lock.Site()).Along(way)
				}
			}
		}
	},
}

func awaitsEnd(wait *flow.Node) bool {
	return lifetime.Any(wait.Arms, lifetime.AwaitsEnd)
}

// contenderFor returns the event at which a task that owes the arm its answer waits for the lock, or nil.
func contenderFor(lock, arm *flow.Node) *flow.Node {
	answers := func(n *flow.Node) bool { return lifetime.Answers(n, arm) && n.Obj.Matches(arm.Obj) }
	answersOnce := func(n *flow.Node) bool { return n.Loop == nil && answers(n) }
	for _, task := range answerersOf(arm).tasks {
		if lifetime.Runs(arm.Task, task.Frame().Func) || !lifetime.RunsBeside(task) {
			continue
		}
		owed := lifetime.Filter(task.Nodes, answers)
		for _, n := range task.Nodes {
			need := lifetime.Contender(n, lock)
			if need == nil || lifetime.Above(n, answersOnce) != nil {
				continue
			}
			comesLater := func(answer *flow.Node) bool { return flow.From(n).Reach(answer, nil) != nil }
			if len(owed) == 0 || lifetime.Any(owed, comesLater) { // a group answers for its task as that returns
				return need
			}
		}
	}
	return nil
}
