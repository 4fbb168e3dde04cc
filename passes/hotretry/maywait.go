package hotretry

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// mayWait is a retry with no pause of an attempt that cannot be seen, and that looks like a long poll or a compare-and-swap.
var mayWait = judge.Form{
	Name: "maywait",
	Harm: judge.Waste,
	Find: func(f *judge.Function) {
		for _, hot := range hotRetries(f) {
			if hot.mayWaitItself(f) {
				hot.suspect(f)
			}
		}
	},
}

func (hot hotRetry) mayWaitItself(f *judge.Function) bool {
	attempt, uses := hot.attempt, lifetime.Uses(hot.attempt)
	isNewTimeout := func(ctx *flow.Value) bool { return hot.loop.Renews(ctx) && lifetime.Limit(ctx) != nil }
	isCallback := func(arg *flow.Value) bool { return arg.Kind == flow.Func }
	timedOut := func(n *flow.Node) bool { return matchedSentinel(n) == models.DeadlineExceeded }
	switch {
	case attempt.Op != flow.Call || hot.isKnown() && attempt.Model.Fails != models.Status:
		return false // of the known calls, only one by gRPC may be a long poll
	case slices.ContainsFunc(uses, isNewTimeout):
		return true
	case attempt.Flags&sketch.Invoke != 0 && slices.ContainsFunc(attempt.Args, isCallback):
		return true // its callback may change what the next try finds
	case len(uses) > 0 && hot.again.Passes(timedOut) && !lifetime.MayExpire(f.Graph, uses[0]):
		return true // the timeout is one of the attempt's own
	}
	return hot.again.Passes(hot.sortsFailure)
}

// sortsFailure reports whether n picks errors, to be tried again, of a kind that cannot be told.
func (hot hotRetry) sortsFailure(n *flow.Node) bool {
	if n.Op != flow.Assume || n.Obj.Class == sketch.Error || !n.Obj.DependsOn(lifetime.Failure(hot.attempt).MayBe) {
		return false
	}
	i := slices.IndexFunc(n.Obj.Args, func(v *flow.Value) bool { return v.Sentinel() != "" })
	if n.Obj.Kind != flow.Compare || i < 0 {
		return true
	}
	isPrivate := !token.IsExported(models.Member(n.Obj.Args[i].Sentinel()))
	return isPrivate && hot.attempt.Flags&sketch.Invoke != 0
}
