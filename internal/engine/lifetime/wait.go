package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Awaits reports whether an arm is what its wait is for, and not a way out of it.
func Awaits(arm *flow.Node) bool {
	switch arm.Op {
	case flow.Recv:
		return arm.Context() == nil && !arm.Timed() && arm.Obj.Kind != flow.Zero
	case flow.Send, flow.Join, flow.Acquire:
		return arm.Obj.Kind != flow.Zero
	}
	return false
}

// Bounds reports whether an arm ends its wait on time or cancellation.
func Bounds(arm *flow.Node) bool {
	ctx := arm.Context()
	return arm.Timed() || arm.Op == flow.Pace || ctx != nil && CanEnd(ctx)
}

// Unbounded reports whether n is a wait that only another task can end.
func Unbounded(n *flow.Node) bool {
	return n.Blocks() && !slices.ContainsFunc(n.Arms, Bounds) && slices.ContainsFunc(n.Arms, Awaits)
}

// Alone reports whether an arm is the only way for its wait to end.
func Alone(arm *flow.Node) bool {
	// Every arm of a wide select is asked about, so the test that soon fails there comes first.
	arms := arm.Wait.Arms
	return !slices.ContainsFunc(arms[slices.IndexFunc(arms, Awaits)+1:], Awaits) && Unbounded(arm.Wait)
}

// Pauses reports whether n is a wait for nothing but time, or a context's end.
func Pauses(n *flow.Node) bool {
	return n.Blocks() && !slices.ContainsFunc(n.Arms, Awaits) && slices.ContainsFunc(n.Arms, (*flow.Node).Timed)
}

// Expires reports whether n sees a context's end, or a timer beat what was waited for.
func Expires(n *flow.Node) bool {
	if ctx := n.Context(); ctx != nil {
		return n.Noticed() && CanEnd(ctx)
	}
	return n.Op == flow.Recv && n.Timed() && !n.Periodic() && n.Wait.Blocks() && slices.ContainsFunc(n.Wait.Arms, Awaits) && !paces(n)
}

// paces reports whether a timer's arm leads back into a loop that goes on waiting for the same things.
func paces(arm *flow.Node) bool {
	loop := arm.Loop
	return loop != nil && !slices.ContainsFunc(arm.Wait.Arms, func(other *flow.Node) bool { return Awaits(other) && loop.Renews(other.Obj) }) &&
		(!slices.ContainsFunc(loop.Exits(), arm.Dominates) || arm.Timer() == nil && !slices.Contains(loop.Exits(), arm))
}

// Expiries returns the arms that expire.
func Expiries(g *flow.Graph) []*flow.Node {
	type question struct{}
	return slices.Clip(flow.Remember(g, question{}, func() []*flow.Node { return Filter(g.All(flow.Recv), Expires) }))
}

// RelaysStop reports whether an arm takes a signal from its owner, and passes it on by cancelling a context.
func RelaysStop(arm *flow.Node) bool {
	isSignal := (arm.Obj.Kind == flow.Content || arm.Obj.Kind == flow.Result) && arm.Flags&sketch.Unused != 0 && len(arm.Wait.Arms) > 1
	if !isSignal || !arm.Frame.Own || !Awaits(arm) {
		return false
	}
	return AnyBelow(arm, func(n *flow.Node) bool {
		return n.Op == flow.Cancel && n.Deferred == nil && n.Obj.Kind == flow.CancelFunc && n.Frame == arm.Frame && Above(n, Branches) == arm
	})
}

// AwaitsEnd reports whether an arm is the only way out of a wait for work to end: for its group, its signal or its error, or for it to take a signal.
func AwaitsEnd(arm *flow.Node) bool {
	switch {
	case arm.Wait == nil || !Awaits(arm) || !Alone(arm):
		return false
	case arm.Op == flow.Send:
		return IsToken(arm.Val) && !MayHaveRoom(arm.Graph(), arm.Obj)
	case arm.Op == flow.Recv:
		return arm.Flags&sketch.Unused != 0 || arm.Val.Class == sketch.Error
	}
	return arm.Op == flow.Join
}
