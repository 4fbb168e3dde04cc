package stucksend

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// sharedReply is a worker that answers every request on one channel in a field, and a caller that leaves without its answer.
var sharedReply = judge.Form{
	Name: "sharedreply",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, expiry := range lifetime.Filter(lifetime.Expiries(f.Graph), isCallersOwn) {
			request := lifetime.Above(expiry, func(n *flow.Node) bool { return n.Op == flow.Send && isInField(n) })
			if request == nil {
				continue
			}
			for _, own := range lifetime.Filter(expiry.Wait.Arms, func(arm *flow.Node) bool { return arm.Op == flow.Recv && isInField(arm) }) {
				exchange{Function: f, expiry: expiry, own: own}.suspectAnswerTo(request)
			}
		}
	},
}

// isCallersOwn reports whether an expiry ends one call's wait, and not the whole service.
func isCallersOwn(expiry *flow.Node) bool {
	if !expiry.Frame.Own || expiry.Loop != nil || !expiry.Wait.Blocks() {
		return false
	}
	ctx := expiry.Context()
	return ctx == nil || !lifetime.Lifelong(ctx)
}

func isInField(arm *flow.Node) bool { return arm.Obj.Kind == flow.Content && len(arm.Obj.Homes()) == 1 }

func (e exchange) suspectAnswerTo(request *flow.Node) {
	ch := e.own.Obj
	if lifetime.MayHaveRoom(e.Graph, ch) {
		return
	}
	peers, _ := lifetime.Peers(e.Graph, ch)
	answer := lifetime.First(peers, func(n *flow.Node) bool { return n.Graph() != e.Graph && isBoundToAnswer(n, request) })
	if answer == nil {
		return
	}
	exit := e.exitWithout(answer)
	if exit == nil {
		return
	}
	found := e.Suspect(e.expiry.Pos(), "once %s the answer on %s is left untaken, so the worker that all callers share blocks on it", e.Expiry(e.expiry), e.Subject(e.own, "the channel")).
		Step(request, "the worker takes the request").Step(e.expiry, "the caller stops waiting here").Step(answer, "so nothing takes this").
		Advise("give each request a channel of its own, with room for its answer").CausedAt(answer.Pos())
	stranding{e, answer, exit}.weigh(found)
}

// isBoundToAnswer reports whether n is a send, in a loop that takes such requests, that only a receiver or a shutdown can end.
func isBoundToAnswer(n, request *flow.Node) bool {
	if n.Op != flow.Send || n.Loop == nil || !n.Local() || !n.Wait.Blocks() {
		return false
	}
	isWayOut := func(arm *flow.Node) bool {
		ctx := arm.Context()
		return arm != n && (!lifetime.Stops(arm) || ctx != nil && !lifetime.Lifelong(ctx))
	}
	takesRequest := func(m *flow.Node) bool { return m.Op == flow.Recv && m.Loop != nil && m.Obj.Matches(request.Obj) }
	return !slices.ContainsFunc(n.Wait.Arms, isWayOut) && lifetime.Above(n, takesRequest) != nil
}
