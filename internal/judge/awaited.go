package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

// Awaited answers: does anyone wait for this work?
func (f *Function) Awaited(task *flow.Task) Answer {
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
	awaited := f.Awaited(wait.Task)
	if awaited.truth == flow.No && servesOthers(wait) {
		return yes("It stops a loop that serves others.")
	}
	return awaited
}

// servesOthers reports whether n is in a loop, with no bound on its passes, that takes work from a channel.
func servesOthers(n *flow.Node) bool {
	loop := endlessLoop(n)
	return loop != nil && lifetime.Any(loop.Nodes(), func(arm *flow.Node) bool {
		isFromOutside := arm.Op == flow.Recv && !loop.Renews(arm.Obj)
		return isFromOutside && lifetime.Awaits(arm) && arm.Wait != n
	})
}
