package sharedcancel

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// pool is a call that uses its receiver's pool for one request, and shuts it down if its own caller gives up.
var pool = judge.Form{
	Name: "pool",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, shutdown := range lifetime.Filter(f.All(flow.Call), lifetime.Has(models.Disbands)) {
			owners := shutdown.Args[0].Owners() // the method may be that of something embedded in the pool
			i := slices.IndexFunc(owners, isHeldByParameter)
			if i < 0 || shutdown.Deferred != nil {
				continue
			}
			trigger, ctx := triggerOf(shutdown)
			if ctx == nil || callersOwn(ctx) == nil || !flow.Own(trigger, shutdown) {
				continue
			}
			// A function that loops over its work owns the pool, and may close it as it stops.
			if trigger.Loop == nil && lifetime.Any(f.Nodes, func(n *flow.Node) bool { return n.Loop == nil && isRequestTo(n, owners[i]) }) {
				suspectShutdown(f, trigger, shutdown, ctx).Advise("leave the pool open, and cancel only this caller's request")
			}
		}
	},
}

// triggerOf returns the event by which n runs only once a context has ended, and that context; or nil.
func triggerOf(n *flow.Node) (*flow.Node, *flow.Value) {
	givesUp := func(arm *flow.Node) bool { return arm.Context() != nil && lifetime.Any(arm.Wait.Arms, lifetime.Awaits) }
	if arm := lifetime.Above(n, givesUp); arm != nil {
		return arm, arm.Context()
	}
	if n.Task.Mode == flow.AfterDone {
		return n.Task.Origin, n.Task.Origin.Obj
	}
	return nil, nil
}

func isRequestTo(n *flow.Node, pool *flow.Value) bool {
	if n.Op == flow.Spawn {
		return n.Obj == pool
	}
	return n.Model.Has(models.Remote) && len(n.Args) > 0 && n.Args[0] == pool
}
