package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
)

// Outstays is TakesLong for a call that is not given a context: is it likely to be under way still when the context ends?
func (f *Function) Outstays(call *flow.Node, ctx *flow.Value) Answer {
	isStatement := models.IsStatement(call.Name)
	if long := f.TakesLong(call); long.truth == flow.No || !isStatement && !models.IsLimitedBySystem(call.Name) {
		if long.why == clientUnseen.why {
			long.open[0].Kind = report.Outstays
		}
		return long
	}
	worksUnder := func(n *flow.Node) bool {
		isWork := n.Model.Has(models.Remote) || slices.ContainsFunc(n.Args, call.Results[0].MayBe)
		return isWork && lifetime.MayWatch(n, ctx) && call.Precedes(n)
	}
	if models.OnlySetsUp(call.Name) && lifetime.Any(f.All(flow.Call), worksUnder) {
		return no("The call only sets up the work, and that is given the context.")
	}
	if deadline := f.CanEnd(ctx, ByDeadline); deadline.truth == flow.Yes {
		return deadline
	}
	if isStatement {
		return unknown("Most statements are quick, and no deadline is seen that this one would overrun.")
	}
	return unknown("The system gives the call up by itself, and no deadline is seen that it would overrun.")
}

// clientCallsOutstay is Outstays for the whole program. A timeout that is set outside it knows nothing of the context,
// so the call outlasts a cancellation with or without one.
func clientCallsOutstay(p *link.Program, f *link.Func, method string) Answer {
	answer := clientCallsTakeLong(p, f, method)
	if limit := clientsLimit(p, f, method); answer.truth == flow.Maybe && limit.Unknown && limit.Timeouts == nil && p.IsWhole() {
		return yes("It waits for another process, and the program is not seen to give its client a timeout.")
	}
	return answer
}

// EndsDuring is CanEnd for the context that a call is not given. A shutdown can wait for a statement.
func (f *Function) EndsDuring(call *flow.Node, ctx *flow.Value) Answer {
	if models.IsStatement(call.Name) {
		return f.CanEnd(ctx, MidRun)
	}
	return f.CanEnd(ctx, AtAll)
}
