package judge

import (
	"math"
	"time"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// tolerableWait is the longest delay that someone who has cancelled puts up with.
const tolerableWait = 5 * time.Second

// TakesLong answers: can this call or pause take long?
func (f *Function) TakesLong(n *flow.Node) Answer {
	switch {
	case n.Op == flow.Wait && lifetime.Pauses(n):
		return pauseTakesLong(n)
	case n.Model.Has(models.Remote | models.Reads):
		return yes("It waits for another process.")
	}
	return unknown("How long it takes cannot be seen.")
}

func pauseTakesLong(pause *flow.Node) Answer {
	length := lifetime.Duration(lifetime.First(pause.Arms, (*flow.Node).Timed))
	if length == nil || pause.Loop == nil {
		return unknown("The length of the pause cannot be seen.")
	}
	switch longest := lifetime.Longest(length, pause.Loop); {
	case math.IsInf(longest, 1):
		return unknown("The pause has no bound in sight.")
	case longest < float64(tolerableWait):
		return no("The pause is over within %v.", tolerableWait)
	}
	return yes("The pause can last %v or more.", tolerableWait)
}
