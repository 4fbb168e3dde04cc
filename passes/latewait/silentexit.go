package latewait

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// silentExit is a late wait for work that has an exit which skips the signal, or a blocking request to work that may be gone.
var silentExit = judge.Form{
	Name: "silentexit",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, a := range missedDeadlines(f) {
			if len(a.workers) != 1 || !a.onlyByThem {
				continue // another may answer
			}
			exit := a.exitWithoutAnswer(a.workers[0])
			if exit == nil || a.hangsEarlier(exit) {
				continue
			}
			why := reason{noAnswer, lifetime.Outcome(exit), "the work returns here with no signal", "signal on every exit, with defer"}
			if isSend(a.wait) {
				why = reason{"the work may have ended already", why.at, "the work can return here", "close the channel in place of sending on it"}
			}
			a.suspect(why).Along(exit)
		}
	},
}

const noAnswer = "the work can end without answering"

// exitWithoutAnswer returns a path on which a worker ends without answering the wait, or nil.
func (a *aftermath) exitWithoutAnswer(worker *flow.Task) *flow.Path {
	joinsWorker := func(arm *flow.Node) bool { return arm.Op == flow.Join && arm.Obj.Matches(worker.Origin.Obj) }
	if worker.Origin.Loop != nil || lifetime.Any(a.wait.Arms, joinsWorker) {
		return nil // there are several, or its group answers for it
	}
	if isSend(a.wait) && a.wait.Task.Under(worker) {
		return nil // a send to one's starter is a result, and no request
	}
	exitFrom := func(n *flow.Node) *flow.Path { return flow.From(n).Search(lifetime.IsExit, a.mayBeAnswered) }
	if taken := a.handedTo(worker); taken != nil && a.wait.Arms[0].Op == flow.Recv {
		return exitFrom(taken)
	}
	exit := exitFrom(worker.Entry)
	if exit == nil || a.sendsSignal() {
		return exit
	}
	for _, stop := range lifetime.Filter(worker.Nodes, a.stopsWorker) {
		if stopped := exitFrom(stop); stopped != nil {
			return stopped
		}
	}
	if !isSend(a.wait) && exit.Passes((*flow.Node).AssumesFailure) {
		return exit
	}
	return nil
}

// sendsSignal reports whether the wait is a send that says no more than "stop", or why.
func (a *aftermath) sendsSignal() bool {
	arm := a.wait.Arms[0]
	return arm.Op == flow.Send && (lifetime.IsToken(arm.Val) || arm.Val.Class == sketch.Error || arm.Val.Kind == flow.Channel)
}

// hangsEarlier reports whether a worker that leaves by this path also fails an earlier receive, which the waiter then never gets past.
func (a *aftermath) hangsEarlier(exit *flow.Path) bool {
	start := exit.Nodes()[0]
	return lifetime.Above(a.wait, func(arm *flow.Node) bool {
		if arm.Op != flow.Recv || !lifetime.Alone(arm) || arm.Obj.Kind != flow.Channel {
			return false
		}
		events, all := lifetime.Peers(a.Graph, arm.Obj)
		answers := lifetime.Filter(events, func(n *flow.Node) bool { return lifetime.Answers(n, arm) })
		mayCome := func(n *flow.Node) bool {
			return n.Task != exit.Task || n.Precedes(start) || exit.Last(lifetime.Among(n)) != nil
		}
		return all && len(answers) > 0 && !lifetime.Any(answers, mayCome)
	}) != nil
}

// mayBeAnswered reports whether a worker's path may answer the wait, or cannot be taken while that lasts.
func (a *aftermath) mayBeAnswered(p *flow.Path) bool {
	switch {
	case a.answers(p.Node):
		return p.Op == flow.Close || a.wait.Arms[0].Flags&sketch.Ranged == 0
	case p.Op == flow.Spawn, p.Op == flow.Call && p.CalleeHas(sketch.Busy):
		return true // the answer may be left to that
	case p.Op == flow.Send && a.turnsWaiterAway(p), a.needsOtherStop(p.Node):
		return true
	}
	return lifetime.ReadsState(p.Node) || lifetime.EndsOnlyAfter(p.Context(), a.wait.Task) || a.needsLaterClose(p)
}

// needsOtherStop reports whether a worker's arm takes a signal to stop which neither the expiry nor the waiter gives.
func (a *aftermath) needsOtherStop(arm *flow.Node) bool {
	switch ctx := arm.Context(); {
	case arm.Op != flow.Recv, !lifetime.Stops(arm):
		return false
	case ctx != nil && arm.Graph() == a.Graph:
		return !a.mayHaveEnded(ctx)
	case ctx != nil:
		return a.hasOwnLimit() && lifetime.Limit(ctx) == nil && !lifetime.Any(a.All(flow.Cancel), a.precedesWait)
	}
	givesIt := func(n *flow.Node) bool { return n.Obj.Matches(arm.Obj) && (n.Task != a.wait.Task || a.precedesWait(n)) }
	return len(arm.Obj.Homes()) > 0 && !lifetime.Any(a.All(flow.Close), givesIt)
}

func (a *aftermath) precedesWait(n *flow.Node) bool { return n.Precedes(a.wait) }

// turnsWaiterAway reports whether a worker's first send on a channel is a failure, and the wait follows only a nil from there.
func (a *aftermath) turnsWaiterAway(send *flow.Path) bool {
	if send.Val.Class != sketch.Error || send.Truth(send.Val) != flow.Yes {
		return false
	}
	sendsThere := func(n *flow.Node) bool { return n.Op == flow.Send && n.Obj.MayBe(send.Obj) }
	findsNil := func(n *flow.Node) bool {
		return n.Op == flow.Assume && !n.Holds && n.Obj.Kind == flow.Received && n.Obj.Node.Obj == send.Obj
	}
	sendsElsewhere := func(n *flow.Node) bool { return n.Task != send.Task }
	if lifetime.Any(send.Obj.Stores(), sendsElsewhere) || send.Before.Passes(sendsThere) {
		return false // the nil may be another send's
	}
	return lifetime.Above(a.wait, findsNil) != nil
}

// needsLaterClose reports whether a worker's path finds a channel closed that only the waiter closes, once its wait is over.
func (a *aftermath) needsLaterClose(p *flow.Path) bool {
	if p.Op != flow.Assume || p.Obj.Kind != flow.Found {
		return false
	}
	recv := p.Last(func(q *flow.Path) bool { return q.Op == flow.Recv && p.AssumesNothingCame(q.Node) })
	if recv == nil {
		return false
	}
	events, all := lifetime.Peers(recv.Graph(), recv.Obj)
	return all && !lifetime.Any(events, func(n *flow.Node) bool {
		isLater := n.Task == a.wait.Task && !n.Precedes(a.wait)
		return n.Op == flow.Close && !isLater
	})
}

// stopsWorker reports whether n is the arm by which a worker that has not yet answered learns of the expiry.
func (a *aftermath) stopsWorker(n *flow.Node) bool {
	if n.Op != flow.Recv || len(n.Wait.Arms) == 1 {
		return false
	}
	return lifetime.Stops(n) && a.released(n) && !a.needsOtherStop(n) && lifetime.Above(n, a.answers) == nil
}

// handedTo returns the arm by which a worker is sure to have taken the waiter's request, or nil.
func (a *aftermath) handedTo(worker *flow.Task) *flow.Node {
	request := lifetime.Above(a.expiry, func(n *flow.Node) bool { return n.Op == flow.Send && !lifetime.MayHaveRoom(a.Graph, n.Obj) })
	if request == nil {
		return nil
	}
	return lifetime.First(worker.Nodes, func(n *flow.Node) bool { return n.Op == flow.Recv && n.Obj.Matches(request.Obj) })
}
