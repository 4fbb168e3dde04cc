package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func init() { unported["abandoned"] = checkAbandonedRule }

// checkAbandonedRule reports a waiter that leaves, and work that is never told.
func checkAbandonedRule(c *checker) {
	for _, a := range c.abandonments() {
		if c.endsProcess(a.Expiry.Task) {
			continue
		}
		ours := flow.Own(a.Expiry, a.Work.Entry) || a.Work.RunsOwnCode()
		if !ours || c.isShared(a) || a.Work.Parent() != a.Expiry.Task {
			continue
		}
		if a.Expiry.Frame.Remoteness() > 1 && a.Work.Origin.Frame != a.Expiry.Frame {
			continue
		}
		if a.Expiry.Context() == nil && len(lifetime.Below(a.Expiry)) == 0 {
			continue
		}
		exit := a.Onward(lifetime.IsExit)
		if exit == nil || c.told(a, exit) {
			continue
		}
		deaf, why := c.deafness(a)
		if deaf == nil {
			continue
		}
		pos := deaf.Site()
		if deaf.Op == flow.Head {
			pos = c.loopPos(deaf.Loop)
		}
		isService := deaf.Loop != nil && deaf.Context() != nil // of which only the start was awaited
		found := c.report(pos, "the caller stops waiting when %s, but the work %s and goes on", c.cause(a.Expiry), why).
			step(a.Work.Origin, "the work starts here").step(a.Expiry, "the wait ends here").stepAt(pos, "this is never told").
			advise("run the work under a context that ends with the wait").about(a.Work.Origin.Pos()).
			strictIf(c.InTest || c.endsCommand(exit) || a.Expiry.Context() == nil && (carriesOn(exit) || isService))
		if deaf.Loop != nil {
			found.about(c.loopPos(deaf.Loop))
		}
	}
}

// carriesOn reports whether the waiter does not say that it has failed, so that it may want the work to finish behind it.
func carriesOn(exit *flow.Path) bool {
	ret := exit.Departure()
	refuses := exit.Passes(lifetime.RefusesRequest) || ret != nil && !lifetime.ReturnsError(ret.Frame) && ret.Frame.Returns(sketch.Bool)
	return !refuses && !lifetime.LeavesFailing(exit)
}

// isShared reports whether other callers may be waiting for the same work.
func (c *checker) isShared(a lifetime.Abandonment) bool {
	return lifetime.Shared(a.Work.Origin) || anyOf(a.Expiry.Wait.Arms, func(arm *flow.Node) bool {
		if !lifetime.Serves(a.Work, arm) {
			return false
		}
		madeElsewhere := func(ch *flow.Value) bool { return !ch.Local() && ch.Kind != flow.Zero }
		return slices.ContainsFunc(arm.Obj.Alts(), madeElsewhere) || lifetime.Escapes(c.Graph, arm.Obj)
	})
}

// told reports whether anything may make the work stop once the waiter has left.
func (c *checker) told(a lifetime.Abandonment, exit *flow.Path) bool {
	expired := a.Expiry.Context()
	if first := lifetime.Above(a.Expiry, func(n *flow.Node) bool { return n.Context() != nil }); expired == nil && first != nil {
		expired = first.Context() // the timer is a period of grace
	}
	return anyOf(lifetime.Nodes(a.Work), func(n *flow.Node) bool {
		if expired != nil && lifetime.MayWatch(n, expired) {
			return true
		}
		if limit := lifetime.Duration(a.Expiry); limit != nil && lifetime.Works(n) && slices.Contains(n.Args, limit) {
			return true // it has the same limit by other means
		}
		if n.Model.Has(models.Polls) {
			return true
		}
		if anyOf(c.All(flow.Derive), func(derive *flow.Node) bool {
			untimed := derive.Model.Effect == models.Derive && !derive.Model.Has(models.Timed)
			return derive.Task != a.Work && untimed && lifetime.MayWatch(n, derive.Obj)
		}) {
			return true // its context was made to be cancelled
		}
		closes := func(m *flow.Node) bool { return m.Op == flow.Close && lifetime.MayTell(m, n) }
		return exit.Passes(func(m *flow.Node) bool { return lifetime.MayTell(m, n) }) || n.Op == flow.Recv && lifetime.Above(a.Expiry, closes) != nil
	})
}

// deafness returns where work that could be told to stop listens to the wrong thing, or nil.
func (c *checker) deafness(a lifetime.Abandonment) (*flow.Node, string) {
	expired := a.Expiry.Context()
	listens := false
	for _, n := range a.Work.Nodes {
		for _, ctx := range lifetime.Uses(n) {
			listens, ctx = true, boundTo(ctx)
			switch {
			case lifetime.Detached(ctx) || lifetime.Limit(ctx) != nil && lifetime.Limit(ctx).Task == a.Work || n.Deferred != nil || lifetime.GetsValue(n):
			case n.Op == flow.Recv && anyOf(n.Wait.Arms, lifetime.Is(flow.Send)):
			case ctx.Kind == flow.Param && !lifetime.IsPlainContext(ctx) && (expired == nil || carriesAnywhere(c.Graph, expired)):
				// A framework's own context may have been given the limit.
			case lifetime.Shared(n), ctx.Kind == flow.Derived && len(ctx.Node.Results[1].Keepers()) > 0 && !ctx.Frame.Own:
				// A callee has started something that is meant to last.
			case lifetime.OnBackground(ctx) && lifetime.Limit(ctx) == nil:
				return n, "runs on a context that never ends"
			case expired == nil && lifetime.FromCaller(ctx) != nil && lifetime.Limit(ctx) == nil,
				expired != nil && lifetime.Outlasts(ctx, expired):
				return n, "runs on " + c.contextName(ctx) + ", which has no such limit,"
			case expired != nil && lifetime.FromCaller(expired) != nil && ctx.Kind == flow.Content && lifetime.Works(n):
				return n, "runs on " + c.contextName(ctx) + ", which outlives the call,"
			}
		}
		if n.Op == flow.Recv && n.Obj.Kind == flow.Channel && c.isClosedOnlyBeside(a.Expiry, n) {
			return n, "is not told to stop on this path,"
		}
		if expired == nil || expired.Kind != flow.Derived || !lifetime.Works(n) {
			continue
		}
		getsParent := slices.ContainsFunc(n.Args, func(arg *flow.Value) bool { return ownsParent(arg, expired) })
		if getsParent && !carriesAnywhere(c.Graph, expired) {
			return n, "is given the context from before the limit was set"
		}
	}
	for _, loop := range c.Loops {
		if loop.Head.Task == a.Work && !listens && (lifetime.WatchesNothing(loop) || onlyComputes(loop)) {
			return loop.Head, "loops without watching anything"
		}
	}
	return nil, ""
}

// boundTo returns the context of a request or the like that was made in sight, or else v.
func boundTo(v *flow.Value) *flow.Value {
	lineage := lifetime.CertainLineage(v)
	return lineage[max(0, slices.IndexFunc(lineage, func(ctx *flow.Value) bool { return ctx.Class == sketch.Context }))]
}

// isClosedOnlyBeside reports whether an arm waits, in a loop, for a request to stop that the waiter makes, but never after the expiry.
func (c *checker) isClosedOnlyBeside(expiry, arm *flow.Node) bool {
	events, all := lifetime.Peers(c.Graph, arm.Obj)
	unanswered := arm.Flags&sketch.Unused != 0 && !anyOf(events, lifetime.Is(flow.Close, flow.Send))
	return all && arm.Loop != nil && len(arm.Wait.Arms) > 1 && (unanswered || lifetime.Stops(arm)) &&
		!anyOf(events, func(n *flow.Node) bool {
			return n.Op == flow.Close && (n.Task != expiry.Task || expiry.Precedes(n) || n.Precedes(expiry))
		})
}

// ownsParent reports whether v is the message or request that the parent of ctx was taken from.
func ownsParent(v, ctx *flow.Value) bool {
	if v.Kind == flow.Snapshot && len(v.Args[0].Stores()) == 1 && !v.Holds(ctx) {
		v = v.Args[0].Stores()[0].Val
	}
	parent := ctx.Args[0]
	if v.Kind != flow.Param || v == parent || !slices.Contains(parent.Owners(), v) {
		return false
	}
	if parent.Kind == flow.Field && models.Of(parent.Name).Has(models.EndsWithCall) {
		return false // it ends as the waiter returns
	}
	return v.Int > 0 || v.Class == sketch.Struct || parent.Kind == flow.Field
}

// carriesAnywhere reports whether ctx is stored or passed on.
func carriesAnywhere(g *flow.Graph, ctx *flow.Value) bool {
	return len(ctx.Keepers()) > 0 && anyOf(ctx.Keepers(), func(n *flow.Node) bool { return n.Obj.Kind != flow.Object }) ||
		anyOf(g.All(flow.Call), func(n *flow.Node) bool {
			return n.Model.Effect == models.None && !n.Model.Has(models.Quiet) && slices.Contains(n.Args, ctx)
		})
}

// onlyComputes reports whether a loop with no bound on its passes is a search that nothing outside it can end.
func onlyComputes(loop *flow.Loop) bool {
	if loop.Counted || !anyOf(loop.Agains, (*flow.Node).Steps) {
		return false
	}
	return !anyOf(loop.Nodes(), func(n *flow.Node) bool {
		takesObject := slices.ContainsFunc(n.Args, func(arg *flow.Value) bool {
			return !arg.Class.Scalar() && arg.Class != sketch.Slice
		})
		return n.Op == flow.Wait || lifetime.Rereads(n) || lifetime.ReadsState(n) || n.Model.Has(models.Clock) ||
			lifetime.Unseen(n) && (takesObject || lifetime.Failure(n) != nil || n.CalleeHas(sketch.Active))
	})
}
