package lifetime

import (
	"iter"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Departures returns the arms by which a waiter gives up: expiries, and signals to stop that it passes on.
func Departures(g *flow.Graph) []*flow.Node {
	type question struct{}
	return flow.Remember(g, question{}, func() []*flow.Node {
		return slices.Concat(Expiries(g), Filter(g.All(flow.Recv), RelaysStop))
	})
}

// BareReceives yields the receives, in the function's own tasks and from a channel made in sight,
// that have no other way out and hold up a caller.
func BareReceives(g *flow.Graph) iter.Seq[*flow.Node] {
	return func(yield func(*flow.Node) bool) {
		for _, arm := range g.All(flow.Recv) {
			isOwn := arm.Obj.Kind == flow.Channel && arm.Task.Frame().Own
			if isOwn && Alone(arm) && HoldsUpCaller(arm.Task) && !yield(arm) {
				return
			}
		}
	}
}

// MayTell reports whether an event of the waiter's may be a signal to an event of the work's.
func MayTell(signal, work *flow.Node) bool {
	if slices.ContainsFunc(Cancelled(signal), func(ctx *flow.Value) bool { return MayWatch(work, ctx) }) {
		return true
	}
	if signal.Op == flow.Cancel && len(Cancelled(signal)) == 0 {
		return len(Uses(work)) > 0
	}
	receives := func() bool { return work.Op == flow.Recv && work.Obj.MayBe(signal.Obj) }
	switch signal.Op {
	case flow.Close:
		return receives() || work.Carries(signal.Obj)
	case flow.Send:
		return receives()
	case flow.Store:
		return work.Op == flow.Assume && work.Obj.DependsOn(signal.Obj.MayBe)
	}
	return Unseen(signal) && Unseen(work) && !Reports(signal) && shareReceiver(signal, work)
}

// shareReceiver reports whether a call's receiver is, or is part of, an argument of another.
func shareReceiver(request, work *flow.Node) bool {
	if len(request.Args) == 0 || request.Args[0].Class.Scalar() || request.Args[0].Class == sketch.Response {
		return false
	}
	return slices.ContainsFunc(work.Args, func(arg *flow.Value) bool {
		return slices.ContainsFunc(request.Args[0].Owners(), arg.Holds) && arg.Class != sketch.Context
	})
}

// WatchesNothing reports whether a loop goes round for ever, or polls, with no signal or clock to end it.
func WatchesNothing(loop *flow.Loop) bool {
	nodes := loop.Nodes()
	if len(loop.Agains) == 0 {
		return false
	}
	listens := func(n *flow.Node) bool { return len(Uses(n)) > 0 || n.Wait != nil && Awaits(n) }
	if len(loop.Exits()) == 0 && !Any(nodes, func(n *flow.Node) bool { return listens(n) || len(n.Next) == 0 }) {
		return true
	}
	polls := func(n *flow.Node) bool {
		return n.Model.Has(models.Polls|models.Clock|models.Decides) || n.Op == flow.Wake || Rereads(n) || ReadsState(n)
	}
	timesOut := func(n *flow.Node) bool {
		return n.Op == flow.Recv && n.Timer() != nil && !n.Periodic() && !loop.Renews(n.Timer())
	}
	if loop.Counted || Any(nodes, func(n *flow.Node) bool { return listens(n) || polls(n) || timesOut(n) }) {
		return false
	}
	return Any(nodes, Pauses)
}

// Rereads reports whether n reads memory that may have changed since its task started.
func Rereads(n *flow.Node) bool {
	if n.Op != flow.Read {
		return false
	}
	stores := n.Obj.Stores()
	return len(stores) != 1 || !stores[0].Dominates(n.Task.Entry) || Escapes(n.Graph(), n.Obj.Root())
}

// HasNewsFirst reports whether, on its way to the arm, the receiver looks at a context or waits for something else, and so may know that the answer is coming.
func HasNewsFirst(arm *flow.Node, worker *flow.Task) bool {
	return Any(arm.Task.Nodes, func(n *flow.Node) bool {
		meets := n.Op == flow.Send && Unbuffered(n.Obj) && len(n.Wait.Arms) > 1
		hears := (n.Op == flow.Recv || n.Op == flow.Join || meets) && (n.Obj == arm.Obj || Started(worker, n))
		return n != arm && (hears || n.Context() != nil) && n.Precedes(arm)
	})
}

// StartsWork reports whether n is a call that can fail for want of a context, or a callee's wait that can.
func StartsWork(n *flow.Node) bool {
	if n.Op == flow.Recv {
		return n.Context() != nil && n.Wait.Blocks() && len(n.Wait.Arms) > 1 && (!n.Frame.Own || n.Wait.Name != "")
	}
	return n.Op == flow.Call && Works(n) && (Failure(n) != nil || n.Model.Has(models.Remote))
}

// IsCanceled reports whether v is context.Canceled.
func IsCanceled(v *flow.Value) bool { return v.Sentinel() == models.Canceled }

// TestsCanceled reports whether a test of an error is for context.Canceled.
func TestsCanceled(test *flow.Node) bool { return IsCanceled(test.Val) }

// FindsCanceled reports whether n is the outcome of a test on which an error is context.Canceled.
func FindsCanceled(n *flow.Node) bool {
	return n.Op == flow.Assume && n.Holds && n.Obj.Kind == flow.Compare && slices.ContainsFunc(n.Obj.Args, IsCanceled)
}
