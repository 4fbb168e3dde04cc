package judge

import (
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// LimitsWork answers: is what a claim takes there to limit work, and is that limit met again?
func (f *Function) LimitsWork(claim lifetime.Claim) Answer {
	if isTakenAsLock(claim) {
		return no("It is taken by a method called Lock, so it guards data and is no limit on work.")
	}
	return f.Missed(claim, nil, nil)
}

func isTakenAsLock(claim lifetime.Claim) bool {
	name := strings.TrimPrefix(models.Member(claim.Frame.Func.Name), "Try")
	return strings.HasPrefix(name, "Lock") && !claim.Frame.Own
}

// RunsOn is TakesLong for work whose waiter has left by a path: does it go on for long after that?
func (f *Function) RunsOn(a lifetime.Abandonment, onward *flow.Path) Answer {
	inCallee := !a.Expiry.Frame.Own
	switch {
	case onward.Passes(func(n *flow.Node) bool { return n.Name == models.Kill }):
		return no("The work's process is killed first.")
	case inCallee && onward.Passes(lifetime.Interrupts):
		return no("The callee that gives up also interrupts the work.")
	case inCallee && pumps(a.Work):
		return no("The callee's goroutine only passes on messages.")
	case inCallee && takesOneOfMany(a):
		return no("The callee starts many goroutines and waits for only one, so it means the others to run on.")
	case inCallee && onlySleeps(a.Work):
		return no("The callee's goroutine only sleeps.")
	case inCallee && isBuried(a):
		return no("The goroutine is one step deep inside a callee, and not the work that the permit is for.")
	case (inCallee || !a.Work.Frame().Own) && leavesWith(a):
		return no("The work is a callee's, and ends with the same context as the wait.")
	}
	if labour := lifetime.Labour(a.Work); labour != nil && f.TakesLong(labour).truth == flow.Yes {
		return yes("The work waits for another process, or for a long time.")
	}
	return unknown("How long the work goes on cannot be seen.")
}

// takesOneOfMany reports whether the work is started in a loop, and a single receive after it takes one answer.
func takesOneOfMany(a lifetime.Abandonment) bool {
	launch, wait := a.Work.Origin, a.Expiry.Wait
	takesAnswer := func(arm *flow.Node) bool {
		return lifetime.Any(a.Work.Nodes, func(n *flow.Node) bool { return n.Op == flow.Send && lifetime.Signals(n, arm) })
	}
	if launch.Frame != wait.Frame || launch.Loop == nil || launch.Loop.Contains(wait) || launch.Loop.Outer != wait.Loop {
		return false
	}
	return lifetime.Any(wait.Arms, takesAnswer)
}

// leavesWith reports whether the work watches the very context that has expired: in a loop, or in code that is all a callee's own.
func leavesWith(a lifetime.Abandonment) bool {
	ctx := a.Expiry.Context()
	isPrivate := !runsCallersCode(a.Work)
	return ctx != nil && lifetime.Any(a.Work.Nodes, func(n *flow.Node) bool {
		return n.Loop != nil && n.Context() == ctx || isPrivate && lifetime.MayWatch(n, ctx)
	})
}

// isBuried reports whether the wait is in a helper of a callee that does much else, and the work is none of the caller's.
func isBuried(a lifetime.Abandonment) bool {
	return a.Expiry.Frame != a.Expiry.Frame.Entered() && !lifetime.Near(a.Expiry) && !runsCallersCode(a.Work)
}

// runsCallersCode reports whether a task runs the function's own code, or code that the function was given.
func runsCallersCode(task *flow.Task) bool {
	return lifetime.Any(task.Nodes, func(n *flow.Node) bool {
		callsParameter := n.Op == flow.Call && n.Obj != nil && n.Obj.Kind == flow.Param
		return n.Frame.Own || callsParameter
	})
}

// pumps reports whether a task passes on messages until it is stopped.
func pumps(task *flow.Task) bool {
	return lifetime.Any(task.Nodes, func(n *flow.Node) bool { return n.Op == flow.Send && n.Loop != nil && !n.Loop.Counted })
}

// onlySleeps reports whether all the work of a task is to call a stand-in for time.Sleep, such as a clock's.
func onlySleeps(task *flow.Task) bool {
	sleeps := func(n *flow.Node) bool {
		takesDuration := len(n.Args) > 0 && n.Args[len(n.Args)-1].Class == sketch.Duration
		return takesDuration && len(n.Results) == 0 && strings.Contains(strings.ToLower(calledAs(n)), "sleep")
	}
	work := lifetime.Filter(lifetime.Nodes(task), lifetime.Works)
	return len(work) == 1 && work[0].Op == flow.Call && sleeps(work[0])
}

// calledAs returns the name of the function or method that n calls, or of the field or package variable that holds it.
func calledAs(n *flow.Node) string {
	if n.Name == "" && n.Obj != nil && len(n.Obj.Homes()) > 0 {
		return models.Member(n.Obj.Homes()[0])
	}
	return models.Member(n.Name)
}

// RunsAtOnce answers: can any number of these be under way together, once a pool has refused them?
func (f *Function) RunsAtOnce(n, refusal *flow.Node) Answer {
	switch request := servedRequest(n); {
	case request != nil:
		return yes("It runs for every request.").shownAt(request.Pos, "this runs for every request")
	case isPartOfBatch(n):
		return no("The work is part of a batch that is waited for, and the pool only helps with that.")
	case n.Op == flow.Spawn:
	case hasLimitOfItsOwn(n, refusal):
		return no("The caller does the work under a time limit made for the purpose, so the fallback is meant.")
	case f.Package.Reaches(n.Name, f.Func.Name):
		return no("The work calls itself, so a wait for room could be a deadlock.")
	case n.Loop != nil:
		return no("The loop hands out no more work meanwhile, so the limit is passed by one at most.")
	}
	return f.Repeats(n)
}

// hasLimitOfItsOwn reports whether the caller sets a deadline, in its own code, between a refusal and the work.
func hasLimitOfItsOwn(work, refusal *flow.Node) bool {
	return lifetime.Above(work, func(n *flow.Node) bool {
		return n.Op == flow.Derive && n.Model.Has(models.Timed) && n.Frame.Own && refusal.Precedes(n)
	}) != nil
}

// isPartOfBatch reports whether the function goes on to wait for its tasks, or counts them for its caller.
func isPartOfBatch(n *flow.Node) bool {
	countsForCaller := func(add *flow.Node) bool { return add.Obj.Kind == flow.Param }
	collects := func(arm *flow.Node) bool {
		return arm.Op == flow.Join || arm.Op == flow.Recv && arm.Obj.Local() && lifetime.Alone(arm)
	}
	return lifetime.Any(n.Graph().All(flow.Add), countsForCaller) || lifetime.Any(n.Following(), collects)
}
