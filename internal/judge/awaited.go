package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// Awaited answers: does anyone wait for this work?
func (f *Function) Awaited(task *flow.Task) Answer {
	type question struct{ *flow.Task }
	return flow.Remember(f.Graph, question{task}, func() Answer { return awaited(task) })
}

func awaited(task *flow.Task) Answer {
	switch {
	case lifetime.Unawaited(task):
		return no("It runs in a goroutine that nobody waits for.")
	case task.Mode == flow.Main:
		return yes("Its caller waits for it.")
	case task.Mode == flow.Goroutine && lifetime.HoldsUpCaller(task):
		return yes("The function waits for this goroutine.").shownAt(task.Origin.Site(), "this goroutine is waited for")
	}
	return unknown("Who waits for it is out of sight.")
}

// HoldsUp answers: does anything else stand still for as long as this wait lasts?
func (f *Function) HoldsUp(wait *flow.Node) Answer {
	answer := f.Awaited(wait.Task)
	if answer.truth == flow.No && servesOthers(wait) {
		return yes("It stops a loop that serves others.")
	}
	return answer
}

// servesOthers reports whether n is in a loop, with no bound on its passes, that takes work from a channel.
func servesOthers(n *flow.Node) bool {
	loop := endlessLoop(n)
	return loop != nil && lifetime.Any(loop.Nodes(), func(arm *flow.Node) bool {
		isFromOutside := arm.Op == flow.Recv && !loop.Renews(arm.Obj)
		return isFromOutside && lifetime.Awaits(arm) && arm.Wait != n
	})
}

// Unwanted answers: is the work of no more use once its waiter has left, at an expiry and by this path?
func (f *Function) Unwanted(work *flow.Task, expiry *flow.Node, exit *flow.Path) Answer {
	switch {
	case expiry.Context() != nil:
		return yes("Its result is wanted only until the context ends.")
	case !reportsFailure(exit):
		return no("The caller reports no failure, so it may want the work to finish behind it.")
	case servesOnAfter(work, expiry.Wait):
		return no("Only the start of the work is awaited, and it runs until its own context ends.")
	}
	return yes("The caller reports a failure.")
}

func reportsFailure(exit *flow.Path) bool {
	ret := exit.Departure()
	if ret != nil && !lifetime.ReturnsError(ret.Frame) && ret.Frame.Returns(sketch.Bool) {
		return true
	}
	return lifetime.LeavesFailing(exit) || exit.Passes(lifetime.RefusesRequest)
}

// servesOnAfter reports whether work that has answered a wait goes on with a loop that watches a context.
func servesOnAfter(work *flow.Task, wait *flow.Node) bool {
	answers := lifetime.Filter(work.Nodes, func(n *flow.Node) bool {
		return lifetime.Any(wait.Arms, func(arm *flow.Node) bool { return lifetime.Signals(n, arm) })
	})
	return lifetime.Any(work.Nodes, func(arm *flow.Node) bool {
		goesRound := func(answer *flow.Node) bool { return lifetime.Any(arm.Loop.Agains, answer.Precedes) }
		return arm.Context() != nil && arm.Loop != nil && lifetime.Any(answers, goesRound)
	})
}

// Superfluous answers: are the other attempts of no use, once this arm has brought enough answers?
func (f *Function) Superfluous(arm *flow.Node) Answer {
	if class := arm.Val.Class; class == sketch.Error || class == sketch.Bool {
		return no("The attempts only say whether they have succeeded, so they may be writes that are meant to finish.")
	}
	return unknown("The attempts may have effects beyond their answers.")
}

// HoldsUpOthers answers: does the loop or the request that repeats a call wait for it?
func (t *Trace) HoldsUpOthers(call *link.Node) Answer {
	if call.Loop(outline.Endless) == nil && call.Func.Reach().Apart {
		return unknown("It runs in a goroutine of its own, so a stall matters only if many pile up.")
	}
	return yes("What repeats it waits for it.")
}
