package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
)

// Trusted answers: does a caller take the task's word that it has succeeded, although this context has ended?
func (f *Function) Trusted(task *flow.Task, ctx *flow.Value) Answer {
	switch {
	case task.Mode != flow.Main:
		return mayBeTrusted
	case lifetime.Limit(ctx) != nil:
		return yes("The function sets the limit, so no caller can see that it was reached.")
	}
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() Answer {
		answer := byCallers(f.Graph, mayBeTrusted, func(call lifetime.Call) Answer {
			if call.ChecksAfter(f.Graph) {
				return no("Every caller checks a context afterwards.")
			}
			return trusted.shownAt(call.Site(), takesItsWord)
		})
		if answer.truth == flow.No {
			return answer
		}
		return answer.asking(false, f.about(report.IsTrusted, task.Frame()))
	})
}

const takesItsWord = "this caller takes its word"

var (
	trusted      = yes("A caller does not check the context afterwards.")
	mayBeTrusted = unknown("Whether its callers check the context afterwards cannot be seen.")
)

// callersTrust is Trusted for the whole program.
func callersTrust(p *link.Program, f *link.Func) Answer {
	if i := slices.IndexFunc(f.In, func(e *link.Edge) bool { return e.Mode == link.Waited && !p.NoticesEndAfter(e.Site) }); i >= 0 {
		return trusted.shownIn(f.In[i].Site.Place(), takesItsWord)
	}
	switch {
	case f.Entry == link.API:
		return yes("A caller of the library has only its word.")
	case p.IsOnlyAwaitedInSight(f):
		return no("Every caller goes on to check the context, or to a call that fails for it.")
	}
	return mayBeTrusted
}

// EndsWhileWanted answers: can this context end while someone still waits for the outcome?
// A deadline can. Whoever cancels a context has most often lost interest.
func (f *Function) EndsWhileWanted(ctx *flow.Value) Answer {
	deadline := f.CanEnd(ctx, ByDeadline)
	if deadline.truth == flow.Yes {
		return deadline
	}
	return unknown("No deadline is in sight, so whoever ends the context may not want the result.").asking(true, deadline.open...)
}

// IsLazy answers: are the rows of this query fetched as they are read, under its context?
func (f *Function) IsLazy(query *flow.Node) Answer {
	if query.Model.Has(models.Bound) {
		return yes("The rows are fetched as they are read.")
	}
	return unknown("An interface hides whether the rows are fetched as they are read.")
}

// TakesEffect answers: does what the function makes of this query count, once its context has ended?
// A step of a transaction counts only if that is committed.
func (f *Function) TakesEffect(query *flow.Node, ctx *flow.Value) Answer {
	executes := func(n *flow.Node) bool { return models.Executes(n.Name) && lifetime.Receiver(n) == query.Args[0] }
	frame := query.Frame.Owner()
	switch {
	case !f.isOfTransaction(query), lifetime.Limit(ctx) != nil:
	case isMadeIn(query.Args[0].Solid(), frame): // and the path has met no commit
	case len(frame.Func.Results) == 1 && lifetime.ReturnsError(frame), lifetime.Any(f.All(flow.Call), executes):
		return no("It is a step of a transaction, whose commit fails for the same reason.")
	default:
		return unknown("It reads in a transaction, whose commit would fail for the same reason.")
	}
	return yes("")
}

func (f *Function) isOfTransaction(query *flow.Node) bool {
	if receiver := f.Source.ReceiverType(query.Pos()); receiver != nil && query.Local() {
		return models.IsTransaction(lower.TypeName(receiver))
	}
	return models.IsTransaction(models.Owner(query.Name))
}

func isMadeIn(v *flow.Value, frame *flow.Frame) bool {
	return v.Kind == flow.Result && v.Node.Frame.Inside(frame)
}
