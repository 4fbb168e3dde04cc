package judge

import (
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link"
)

// Owed answers, for a slow use in a function that has no context: is the one that a caller holds meant to cover it?
// Nearly all code runs below some context, so that alone shows little.
func (t *Trace) Owed(use *link.Use, hold *link.Hold) Answer {
	holder := hold.Holder()
	switch {
	case hold.Distance() == 0:
		return yes("")
	case holder.Purpose() == models.Example && t.Site.Func.Purpose() == models.Production:
		return no("The holder of the context is an example program.")
	case t.IsAssumed(hold):
		return no("No caller is seen to pass a context that can end.")
	case t.IsSpent(hold) && !holder.IsGivenContext():
		return no("The deadline is made for an earlier call, by a function that is given no context.")
	case t.IsSpent(hold):
		return unknown("The deadline may be meant only for an earlier call.")
	case hold.Context.Ending == link.ByDeadline:
		return yes("")
	case use.IsByTwin() && hold.Distance() > 1 && !t.isSlip(use, hold):
		return no("The function is there to be called with no context, and its caller has none.")
	case !use.Last().IsSlow() && hold.Distance()+len(use.Path())-1 > nearby:
		return no("No deadline is seen above it, and the call is far from the holder and not known to be slow.")
	}
	return yes("")
}
