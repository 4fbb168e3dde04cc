package latewait

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// isRequest reports whether an event after the expiry may tell the work to stop.
func isRequest(n, expiry *flow.Node) bool {
	switch n.Op {
	case flow.Store:
		return n.Obj.Kind == flow.Global || n.Obj.Kind == flow.FieldAddr && n.Val.Class != sketch.Error
	case flow.Subtract, flow.Release, flow.Count:
		return false // these give something back
	case flow.Cancel:
		return n.Obj.Kind != flow.CancelFunc || isWatched(n)
	}
	if lifetime.Reports(n) {
		return n.CalleeHas(sketch.Active) || asksToStop(n)
	}
	gaveChannel := func(arm *flow.Node) bool {
		return arm.Op == flow.Recv && arm.Obj.Kind == flow.Result && arm.Obj.Node.Name == n.Name
	}
	fetchesItAgain := n.Name != "" && lifetime.Any(expiry.Wait.Arms, gaveChannel)
	return lifetime.Acts(n) && !fetchesItAgain
}

// asksToStop reports whether an unseen method, or a function in a field, goes by the name of a request to stop. Its error is then the cause.
func asksToStop(call *flow.Node) bool {
	if call.Name == "" {
		return call.Obj != nil && slices.ContainsFunc(call.Obj.Homes(), models.AsksToStop)
	}
	return models.AsksToStop(call.Name)
}

// isWatched reports whether anything but its own task's waits can see a cancel.
func isWatched(cancel *flow.Node) bool {
	ctx := cancel.Obj.Args[0]
	tidiesUp := cancel.Deferred != nil && !ctx.Frame.Own && ctx.Frame == cancel.Frame
	return lifetime.Any(watchers(cancel.Task, ctx), func(n *flow.Node) bool { return n.Task != cancel.Task || !tidiesUp })
}

// watchers returns the events that may notice the end of ctx, other than the waiter's own waits.
func watchers(waiter *flow.Task, ctx *flow.Value) []*flow.Node {
	type question struct {
		waiter *flow.Task
		ctx    *flow.Value
	}
	g := waiter.Entry.Graph()
	return flow.Remember(g, question{waiter, ctx}, func() []*flow.Node {
		return lifetime.Filter(g.Nodes, func(n *flow.Node) bool { return (n.Task != waiter || n.Wait == nil) && lifetime.MayWatch(n, ctx) })
	})
}

// tellsUnseen reports whether the waiter makes a call that may stop anything.
func (a *aftermath) tellsUnseen() bool {
	return lifetime.Any(a.requests, func(n *flow.Node) bool {
		switch n.Op {
		case flow.Call:
			return !n.Model.Has(models.Flags | models.Writes)
		case flow.Cancel:
			return len(lifetime.Cancelled(n)) == 0
		}
		return n.Op == flow.Spawn
	})
}

// mayHaveEnded reports whether ctx may have ended by the time of the wait.
func (a *aftermath) mayHaveEnded(ctx *flow.Value) bool {
	switch expired := a.expiry.Context(); {
	case endsUnaided(ctx):
		return true
	case expired == nil:
	case lifetime.Descends(ctx, expired):
		return true
	case lifetime.FromCaller(ctx) != nil && lifetime.Limit(expired) == nil:
		return true // the caller may end both at once
	}
	return lifetime.Any(slices.Concat(a.All(flow.Cancel), a.All(flow.Join), a.All(flow.Call)), func(n *flow.Node) bool {
		return lifetime.Cancels(n, ctx) && (n.Task != a.wait.Task || n.Precedes(a.wait))
	})
}

// endsUnaided reports whether a context may end with no help from the code in sight.
func endsUnaided(ctx *flow.Value) bool {
	return lifetime.Limit(ctx) != nil || !lifetime.OnBackground(ctx) && lifetime.FromCaller(ctx) == nil
}
