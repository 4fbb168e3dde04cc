package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/link"
)

// nearby is how many calls may lie between a context's holder and a cut, for the two to be taken as one piece of work.
const nearby = 3

// Reaches answers: does control get from the holder of a context to a slow use below it?
// The longer the path, the likelier it is that some of its conditions exclude each other.
func (t *Trace) Reaches(use *link.Use, hold *link.Hold) Answer {
	path, isTimed := hold.Path(), hold.Context.Ending == link.ByDeadline
	whole := slices.Concat(path, use.Path())
	switch {
	case path.MixesObjects(), use.Path().MixesObjects():
		return no("The path leads through a field that holds several functions, so it may not be taken.")
	case t.IsAnotherCallers(hold):
		return no("The holder is handed over with a context that never ends.")
	case hold.Distance() == 0:
		return yes("")
	case whole.IsOneOfMany():
		return no("The path leads through an interface with many implementations, so it may not be taken.")
	case hold.IsFallback():
		return no("The holder calls the method that takes a context where there is one, so this path may not be taken.")
	case hold.Distance() <= nearby && whole.Guesses() <= 1:
		return yes("")
	case !isTimed:
		return no("No deadline is seen above it, and the path is long or rests on several calls that may go elsewhere.")
	case path.Forks() > 1 && hold.Distance()+path.Forks() > 2*nearby:
		return no("The deadline is many calls and several branches away, so the path may not be taken.")
	}
	return unknown("The path from the deadline is long, or rests on several calls that may go elsewhere.")
}
