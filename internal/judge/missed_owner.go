package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// ownerHasStopped reports whether a branch is taken only once the owner of what was claimed is finished.
// A count or a lock is still wanted then, by whoever waits for the shutdown.
func ownerHasStopped(claim lifetime.Claim, turn *flow.Node) bool {
	cancelsOwner := func(n *flow.Node) bool { return n.Op == flow.Cancel && n.Obj.Kind == flow.Content }
	switch ctx := turn.Context(); {
	case claim.Kind == lifetime.Entry && lifetime.AnyBelow(turn, cancelsOwner):
		return true
	case claim.Kind == lifetime.Entry && ctx != nil:
		return lifetime.Lifelong(ctx)
	case ctx != nil:
		barsClaims := claim.Wait != nil && lifetime.Any(claim.Wait.Arms, func(arm *flow.Node) bool { return arm.Context() == ctx })
		return barsClaims && ctx.Kind == flow.Content && haveOneOwner(ctx, claim.On)
	case turn.Op != flow.Recv:
		return false
	case claim.Kind == lifetime.Resource:
		return !turn.Wait.Blocks() && len(turn.Wait.Arms) == 2 // it is lost only if it comes at the very moment of the stop
	case claim.Limits() || claim.Kind == lifetime.Entry:
		meansStop := isStopSignal(turn) || isSentOnlyByStop(turn) || standsBesideStop(turn)
		return meansStop && haveOneOwner(turn.Obj, claim.On) && !stopCollects(claim, turn)
	}
	return false
}

// isStopSignal reports whether n sees the close of a channel that is kept in a field or package variable.
func isStopSignal(n *flow.Node) bool {
	return n.Op == flow.Recv && n.Obj.Kind == flow.Content && lifetime.Stops(n)
}

// isSentOnlyByStop reports whether an arm takes a signal that none but the owner's Stop, Close or the like sends.
func isSentOnlyByStop(arm *flow.Node) bool {
	if arm.Obj.Kind != flow.Content || arm.Flags&sketch.Unused == 0 {
		return false
	}
	events, all := lifetime.Peers(arm.Graph(), arm.Obj)
	signals := lifetime.Filter(events, lifetime.Is(flow.Send, flow.Close))
	return all && len(signals) > 0 && !lifetime.Any(signals, func(n *flow.Node) bool { return !models.TidiesUp(n.Graph().Func.Name) })
}

// standsBesideStop reports whether an arm takes a signal that another package gives, in a wait that the owner's own stop also ends.
func standsBesideStop(arm *flow.Node) bool {
	if arm.Obj.Kind != flow.Content || arm.Flags&sketch.Unused == 0 || arm.Timed() {
		return false
	}
	events, _ := lifetime.Peers(arm.Graph(), arm.Obj)
	return !lifetime.Any(events, lifetime.Is(flow.Send, flow.Close)) && lifetime.Any(arm.Wait.Arms, isStopSignal)
}

// haveOneOwner reports whether two values are parts of one object, or are both the package's.
func haveOneOwner(x, y *flow.Value) bool {
	xs, ys := x.Owners(), y.Owners()
	x, y = xs[len(xs)-1], ys[len(ys)-1]
	return x.MayBe(y) || x.Kind == flow.Global && y.Kind == flow.Global
}

// stopCollects reports whether a function that gives the signal goes on to take the permits, as a way to wait for the work.
func stopCollects(claim lifetime.Claim, signal *flow.Node) bool {
	events, _ := lifetime.Peers(signal.Graph(), signal.Obj)
	return lifetime.Any(events, func(stop *flow.Node) bool {
		return stop.Op == flow.Close && lifetime.Any(stop.Following(), claim.Retaken)
	})
}
