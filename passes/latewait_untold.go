package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// untold reports whether nothing can have told the work to stop.
func (a aftermath) untold(workers []*flow.Task) bool {
	abandoned := lifetime.Filter(a.expiry.Wait.Arms, lifetime.Awaits)
	ctx := a.expiry.Context()
	madeHere := ctx == nil || ctx.Kind == flow.Derived && ctx.Node.Model.Has(models.Timed)
	if len(a.requests) > 0 || !a.expiry.Wait.Blocks() || anyOf(a.wait.Arms, lifetime.Is(flow.Send, flow.Acquire)) {
		return false
	}
	if len(abandoned) == 0 && (!madeHere || !a.expiry.Frame.Own) {
		return false
	}
	if anyOf(abandoned, lifetime.Is(flow.Send, flow.Acquire)) {
		return false // what ran out is the wait to hand in more, and not the wait for the work
	}
	if !a.expiry.Local() && !a.wait.Local() && !madeHere {
		return false
	}
	if ctx != nil && a.watchedElsewhere(ctx) {
		return false
	}
	mayTell := func(n *flow.Node) bool {
		return (n.Op == flow.Close || lifetime.Interrupts(n) || a.mayBeRequest(n, workers)) && n.Precedes(a.wait)
	}
	if anyOf(a.Nodes[:a.wait.ID], mayTell) || !madeHere && anyOf(a.wait.Arms, lifetime.Interrupts) {
		return false
	}
	if len(workers) > 0 && !a.rejoinsGroup(abandoned, workers) {
		return !slices.ContainsFunc(workers, a.mayStopUntold) && anyOf(abandoned, a.awaitedAgain)
	}
	if anyOf(a.wait.Arms, a.answeredByMethod) {
		return false
	}
	return madeHere || ctx.Kind == flow.Param && ctx.Frame.Caller == nil && lifetime.Near(a.expiry)
}

// watchedElsewhere reports whether another task, or a call before the wait, may watch the context that has expired.
func (a aftermath) watchedElsewhere(ctx *flow.Value) bool {
	return anyOf(a.Nodes, func(n *flow.Node) bool {
		if n.Wait == a.expiry.Wait {
			return false
		}
		if n.Task != a.expiry.Task {
			return lifetime.MayWatch(n, ctx)
		}
		return n.Precedes(a.wait) && lifetime.MayWatch(n, ctx) && n.Wait == nil
	})
}

// mayStopUntold reports whether a worker was started elsewhere, or uses a context that may end by itself.
func (a aftermath) mayStopUntold(worker *flow.Task) bool {
	cancelledTooLate := func(ctx *flow.Value) bool {
		return lifetime.Limit(ctx) == nil && anyOf(a.wait.Following(), func(n *flow.Node) bool { return n.Deferred != nil && lifetime.Cancels(n, ctx) })
	}
	limited := func(n *flow.Node) bool {
		return slices.ContainsFunc(lifetime.Uses(n), func(ctx *flow.Value) bool { return selfLimited(ctx) && !cancelledTooLate(ctx) })
	}
	return worker.Entry.Graph() != a.Graph || anyOf(lifetime.Nodes(worker), limited)
}

// awaitedAgain reports whether the wait is for a task that an abandoned arm was waiting for.
func (a aftermath) awaitedAgain(abandoned *flow.Node) bool {
	return slices.ContainsFunc(lifetime.Awaited(abandoned), func(t *flow.Task) bool {
		return slices.Contains(lifetime.Awaited(a.wait.Arms...), t)
	})
}

// rejoinsGroup reports whether the wait is for a kept group that an abandoned arm was for, whose members heed no signal at all.
func (a aftermath) rejoinsGroup(abandoned []*flow.Node, members []*flow.Task) bool {
	join := a.wait.Arms[0]
	joinsSame := func(t *flow.Task) bool {
		return anyOf(t.Nodes, func(n *flow.Node) bool { return n.Op == flow.Join && n.Obj == join.Obj })
	}
	mayHeed := func(t *flow.Task) bool {
		return anyOf(lifetime.Nodes(t), func(n *flow.Node) bool { return n.Wait != nil || len(lifetime.Uses(n)) > 0 })
	}
	return join.Op == flow.Join && !join.Obj.Local() && slices.ContainsFunc(lifetime.Awaited(abandoned...), joinsSame) && !slices.ContainsFunc(members, mayHeed)
}

// answeredByMethod reports whether another function answers an arm, when its caller sees fit.
func (a aftermath) answeredByMethod(arm *flow.Node) bool {
	events, _ := lifetime.Peers(a.Graph, arm.Obj)
	return anyOf(events, func(n *flow.Node) bool {
		return lifetime.Answers(n, arm) && n.Task.Mode == flow.Main && n.Graph() != a.Graph
	})
}

// mayBeRequest reports whether a call after the expiry, however harmless it looks, is
// a method of a connection, of what the work uses or of what is waited for.
func (a aftermath) mayBeRequest(n *flow.Node, workers []*flow.Task) bool {
	args := n.Args
	if entered := n.Frame.Entered(); entered != nil && !n.Local() && !a.wait.Frame.Inside(entered) && !a.expiry.Frame.Inside(entered) {
		args = entered.Args // only part of another package's method is in sight
	} else if n.Op != flow.Call || !lifetime.Unseen(n) && (len(args) == 0 || args[0].Class != sketch.Conn) {
		return false
	}
	if len(args) == 0 || !a.expiry.Dominates(n) || args[0].Class.Scalar() {
		return false
	}
	if args[0].Class == sketch.Conn {
		return true
	}
	isReceiver := args[0].MayBe
	uses := func(m *flow.Node) bool {
		return lifetime.Works(m) && slices.ContainsFunc(m.Args, isReceiver) || !m.Local() && slices.ContainsFunc(m.Frame.Args, isReceiver)
	}
	return anyOf(a.wait.Arms, func(arm *flow.Node) bool { return arm.Obj.DependsOn(isReceiver) }) ||
		slices.ContainsFunc(workers, func(t *flow.Task) bool { return anyOf(t.Nodes, uses) })
}

// selfLimited reports whether a context may end with no help from the code in sight.
func selfLimited(ctx *flow.Value) bool {
	return lifetime.Limit(ctx) != nil || !lifetime.OnBackground(ctx) && lifetime.FromCaller(ctx) == nil
}

// failedRequest returns the only request to stop, if it can fail and the wait follows either way.
func (a aftermath) failedRequest(workers []*flow.Task) *flow.Node {
	if len(a.requests) != 1 {
		return nil
	}
	request := a.requests[0]
	failure := lifetime.Failure(request)
	if failure == nil || request.Op != flow.Call || request.Flags&sketch.Unused != 0 {
		return nil
	}
	if lifetime.Interrupts(request) || slices.ContainsFunc(lifetime.Given(request), func(ctx *flow.Value) bool { return ctx.Before(a.expiry) }) {
		return nil
	}
	if ctx := a.expiry.Context(); ctx != nil && slices.ContainsFunc(workers, func(t *flow.Task) bool {
		return anyOf(lifetime.Nodes(t), func(n *flow.Node) bool { return lifetime.MayWatch(n, ctx) })
	}) {
		return nil
	}
	excused := func(p *flow.Path) bool {
		return p.Op == flow.Assume && p.Obj != failure && p.Obj.DependsOn(failure.MayBe)
	}
	if !anyOf(a.expiry.Wait.Arms, lifetime.Awaits) {
		return nil
	}
	if flow.From(request).Granting(failure, flow.Yes).Reach(a.wait, excused) == nil {
		return nil
	}
	return request
}
