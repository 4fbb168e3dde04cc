package latewait

import (
	"cmp"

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
						Advise("release %s before the wait", name).CausedAt(lock.Site()).Along(way).Needs(f.StillHolds(lock, wait))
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
		if lifetime.Runs(arm.Task, task.Frame().Func) || !lifetime.RunsBeside(task) || !mayBeUnderWay(task, arm) {
			continue
		}
		owed := lifetime.Filter(task.Nodes, answers)
		for _, n := range task.Nodes {
			need := lifetime.Contender(n, lock)
			if need == nil || lifetime.Above(n, answersOnce) != nil {
				continue
			}
			if isMutex(arm) && !holdsToken(n, arm) {
				continue // only a holder of the token owes it
			}
			if lifetime.Any(owed, func(answer *flow.Node) bool { return isCountedAfter(n, answer) }) {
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

// isMutex reports whether an arm takes a token that its own task goes on to give back.
func isMutex(arm *flow.Node) bool {
	return arm.Op != flow.Join && lifetime.Any(arm.Following(), func(n *flow.Node) bool {
		return n.Task == arm.Task && n.Op != arm.Op && movesToken(n, arm)
	})
}

// holdsToken reports whether n's task has taken the token that the arm waits for, and has yet to give it back.
func holdsToken(n, arm *flow.Node) bool {
	last := lifetime.Above(n, func(m *flow.Node) bool { return movesToken(m, arm) })
	return last != nil && last.Op == arm.Op
}

func movesToken(n, arm *flow.Node) bool {
	return lifetime.Is(flow.Send, flow.Recv)(n) && n.Obj.Matches(arm.Obj)
}

// isCountedAfter reports whether an answer gives back a count that its own task adds only after n, so that nobody waits for the task at n.
func isCountedAfter(n, answer *flow.Node) bool {
	if answer.Op != flow.Subtract {
		return false
	}
	events, _ := lifetime.Peers(answer.Graph(), answer.Obj)
	adds := lifetime.Filter(events, lifetime.Is(flow.Add))
	counts := func(m *flow.Node) bool {
		if m.Op != flow.Call {
			return m.Op == flow.Add && m.Obj.Matches(answer.Obj)
		}
		return lifetime.Any(adds, func(add *flow.Node) bool { return m.Graph().Package.Reaches(m.Name, add.Graph().Func.Name) })
	}
	due := cmp.Or(answer.Deferred, answer)
	return lifetime.Any(n.Following(), func(m *flow.Node) bool { return counts(m) && m.Precedes(due) && !isForChild(m, due) })
}

// isForChild reports whether a goroutine is started between a count and an answer, and the answer does not depend on that count.
func isForChild(count, answer *flow.Node) bool {
	startsChild := func(n *flow.Node) bool { return n.Op == flow.Spawn && n.Precedes(answer) }
	return lifetime.Any(count.Following(), startsChild) && flow.From(count.Task.Entry).Reach(answer, lifetime.Among(count)) != nil
}

// mayBeUnderWay reports whether a task can have been started by the time of a wait. Only for what the graph makes is there no earlier call to start it.
func mayBeUnderWay(task *flow.Task, arm *flow.Node) bool {
	if !arm.Obj.Local() {
		return true
	}
	for origin := task.Origin; origin != nil; origin = origin.Task.Origin {
		if origin.Task == arm.Task {
			return flow.From(origin).Reach(arm, nil) != nil
		}
	}
	return true
}
