package latewait

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// failedStop is a late wait that follows the only request to stop, whether that has failed or not.
var failedStop = judge.Form{
	Name: "failedstop",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, a := range missedDeadlines(f) {
			if len(a.requests) != 1 || !lifetime.Any(a.expiry.Wait.Arms, lifetime.Awaits) {
				continue
			}
			request := a.requests[0]
			if !a.canFailToStop(request) || a.workersWatch(a.expiry.Context()) {
				continue
			}
			failure := lifetime.Failure(request)
			sortsFailure := func(p *flow.Path) bool {
				return p.Op == flow.Assume && p.Obj != failure && p.Obj.DependsOn(failure.MayBe)
			}
			if failed := flow.From(request).Granting(failure, flow.Yes).Reach(a.wait, sortsFailure); failed != nil {
				a.suspect(reason{"the request to stop may have failed", request, "this can fail", "return if the request fails"}).Along(failed)
			}
		}
	},
}

// canFailToStop reports whether a request gives an error, which the waiter looks at, that may leave the work running.
func (a *aftermath) canFailToStop(request *flow.Node) bool {
	switch {
	case request.Op != flow.Call, lifetime.Failure(request) == nil, request.Flags&sketch.Unused != 0:
		return false
	case lifetime.Interrupts(request):
		return false // a close or kill that fails finds its work done
	}
	return !slices.ContainsFunc(lifetime.Given(request), func(ctx *flow.Value) bool { return ctx.Before(a.expiry) })
}

// workersWatch reports whether the work may notice the end of ctx, which may be nil, for itself.
func (a *aftermath) workersWatch(ctx *flow.Value) bool {
	return ctx != nil && slices.ContainsFunc(a.workers, func(worker *flow.Task) bool {
		return lifetime.Any(lifetime.Nodes(worker), func(n *flow.Node) bool { return lifetime.MayWatch(n, ctx) })
	})
}
