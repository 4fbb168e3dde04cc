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
