package latewait

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// findRequests returns what may tell the work to stop between the expiry and the wait, unless a way leads round it all.
func (a *aftermath) findRequests() []*flow.Node {
	if flow.From(a.expiry).Reach(a.wait, lifetime.At(a.isRequest)) != nil {
		return nil
	}
	return lifetime.Filter(a.Nodes[a.expiry.ID:a.wait.ID], func(n *flow.Node) bool {
		return a.isRequest(n) && a.expiry.Precedes(n) && n.Precedes(a.wait)
	})
}

func (a *aftermath) isRequest(n *flow.Node) bool {
	switch n.Op {
	case flow.Store:
		return n.Obj.Kind == flow.Global || n.Obj.Kind == flow.FieldAddr && n.Val.Class != sketch.Error
	case flow.Subtract, flow.Release, flow.Count:
		return false // these give something back
	case flow.Cancel:
		return n.Obj.Kind != flow.CancelFunc || isWatched(n)
	}
	if lifetime.Reports(n) {
		return n.CalleeHas(sketch.Active)
	}
	return lifetime.Acts(n) && !a.fetchesChannelAgain(n)
}

// isWatched reports whether anything but its own task's waits can see a cancel.
func isWatched(cancel *flow.Node) bool {
	ctx := cancel.Obj.Args[0]
	tidiesUp := cancel.Deferred != nil && !ctx.Frame.Own && ctx.Frame == cancel.Frame
	return lifetime.Any(watchers(cancel.Graph(), ctx), func(n *flow.Node) bool { return n.Task != cancel.Task || n.Wait == nil && !tidiesUp })
}

// watchers returns the events that may notice the end of ctx.
func watchers(g *flow.Graph, ctx *flow.Value) []*flow.Node {
	type question struct{ *flow.Value }
	return flow.Remember(g, question{ctx}, func() []*flow.Node {
		return lifetime.Filter(g.Nodes, func(n *flow.Node) bool { return lifetime.MayWatch(n, ctx) })
	})
}

// fetchesChannelAgain reports whether n gets the channel to wait on, by a method that gave one to the wait that has expired.
func (a *aftermath) fetchesChannelAgain(n *flow.Node) bool {
	fetchedBy := func(wait *flow.Node, isCall func(*flow.Node) bool) bool {
		return lifetime.Any(wait.Arms, func(arm *flow.Node) bool {
			return arm.Op == flow.Recv && arm.Obj.Kind == flow.Result && isCall(arm.Obj.Node)
		})
	}
	isThis := func(call *flow.Node) bool { return call == n }
	isAlike := func(call *flow.Node) bool { return call.Name == n.Name }
	return n.Name != "" && fetchedBy(a.wait, isThis) && fetchedBy(a.expiry.Wait, isAlike)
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
