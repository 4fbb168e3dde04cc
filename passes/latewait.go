package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func init() { unported["latewait"] = checkLateWaitRule }

// checkLateWaitRule reports a wait with no bound after a deadline has expired.
func checkLateWaitRule(c *checker) {
	c.checkSpentTimers()
	c.checkCallbackTimers()
	c.checkSharedTimers()
	unbounded := lifetime.Filter(c.All(flow.Wait), lifetime.Unbounded)
	for _, expiry := range c.departures() {
		if !expiry.Task.Frame().Own || !lifetime.HoldsUpCaller(expiry.Task) {
			continue
		}
		if !anyOf(unbounded, func(w *flow.Node) bool { return w.Task == expiry.Task && w.ID > expiry.ID && flow.Own(expiry, w) }) {
			continue
		}
		var waits []*flow.Path
		flow.From(expiry).Find(func(p *flow.Path) flow.Verdict {
			if p.Node == expiry.Wait || p.Op == flow.Again && p.Loop.Contains(expiry) {
				return flow.Stop
			}
			if p.Blocks() && flow.Own(expiry, p.Node) && !slices.ContainsFunc(waits, nodeIn(p.Node)) && c.canHang(p) {
				waits = append(waits, p)
			}
			return flow.Go
		})
		for _, way := range waits {
			if c.newAftermath(expiry, way).check() {
				break
			}
		}
	}
	c.checkUnanswered()
	c.checkKilledShells()
}

// canHang reports whether the path has reached a wait that only another task can end.
func (c *checker) canHang(p *flow.Path) bool {
	if !lifetime.Unbounded(p.Node) {
		return false
	}
	return !anyOf(p.Arms, func(arm *flow.Node) bool {
		switch {
		case arm.Op == flow.Recv && (p.Ended(arm.Obj) || c.takesBack(arm) || c.freesSlot(arm) || isKnownToHold(arm)):
			return true
		case arm.Op == flow.Send && lifetime.MayHaveRoom(c.Graph, arm.Obj):
			return true
		}
		return armFreesSlot(arm, c.claims())
	})
}

// isKnownToHold reports whether a receive follows a test of its channel's length.
func isKnownToHold(recv *flow.Node) bool {
	isLength := func(v *flow.Value) bool { return v.Kind == flow.Len && v.Args[0].MayBe(recv.Obj) }
	return lifetime.Above(recv, func(n *flow.Node) bool { return n.Op == flow.Assume && n.Obj.DependsOn(isLength) }) != nil
}

// armFreesSlot reports whether an arm gives back a place in a buffer that one of the claims has taken.
func armFreesSlot(arm *flow.Node, claims []lifetime.Claim) bool {
	return slices.ContainsFunc(claims, func(claim lifetime.Claim) bool {
		return claim.Kind == lifetime.Slot && claim.GivenBack(arm)
	})
}

// takesBack reports whether a receive frees the place in a buffer that an earlier send has filled.
func (c *checker) takesBack(recv *flow.Node) bool {
	fills := func(send *flow.Node) bool { return send.Obj == recv.Obj && send.Dominates(recv) }
	return anyOf(c.All(flow.Send), fills) && lifetime.MayHaveRoom(c.Graph, recv.Obj)
}

// freesSlot reports whether a receive takes a token out of a field whose buffer has a size that is worked out, as a limit's has.
func (c *checker) freesSlot(recv *flow.Node) bool {
	if recv.Obj.Kind != flow.Content || recv.Flags&sketch.Unused == 0 {
		return false
	}
	return slices.ContainsFunc(lifetime.Made(c.Graph, recv.Obj), func(ch *flow.Value) bool {
		_, known := lifetime.Capacity(ch)
		return !known
	})
}

// An aftermath is what happens between an expiry and a wait that has no bound.
type aftermath struct {
	*checker
	expiry, wait *flow.Node
	requests     []*flow.Node // on the way, that may tell the work to stop
}

func (c *checker) newAftermath(expiry *flow.Node, way *flow.Path) aftermath {
	a := aftermath{checker: c, expiry: expiry, wait: way.Node}
	requests := func(n *flow.Node) bool { return requestsStop(n) && !c.cancelsUnwatched(n) && !a.fetchesChannelAgain(n) }
	if flow.From(expiry).Reach(a.wait, at(requests)) == nil {
		a.requests = lifetime.Filter(expiry.Task.Nodes, func(n *flow.Node) bool {
			return requests(n) && n.Wait != a.wait && expiry.Precedes(n) && n.Precedes(a.wait)
		})
	}
	return a
}

// fetchesChannelAgain reports whether n gets the channel to wait on, by a method that gave one to the wait that has expired.
func (a aftermath) fetchesChannelAgain(n *flow.Node) bool {
	fetchedBy := func(wait *flow.Node, isCall func(*flow.Node) bool) bool {
		return anyOf(wait.Arms, func(arm *flow.Node) bool {
			return arm.Op == flow.Recv && arm.Obj.Kind == flow.Result && isCall(arm.Obj.Node)
		})
	}
	return n.Name != "" && fetchedBy(a.wait, func(call *flow.Node) bool { return call == n }) &&
		fetchedBy(a.expiry.Wait, func(call *flow.Node) bool { return call.Name == n.Name })
}

// cancelsUnwatched reports whether n cancels a context that nothing but its own task's waits can see.
func (c *checker) cancelsUnwatched(n *flow.Node) bool {
	if n.Op != flow.Cancel || n.Obj.Kind != flow.CancelFunc {
		return false
	}
	ctx := n.Obj.Args[0]
	tidiesUp := n.Deferred != nil && !ctx.Frame.Own && ctx.Frame == n.Frame
	return !anyOf(c.Nodes, func(m *flow.Node) bool {
		return (m.Task != n.Task || m.Wait == nil && !tidiesUp) && lifetime.MayWatch(m, ctx)
	})
}

// requestsStop reports whether n may be a request to stop.
func requestsStop(n *flow.Node) bool {
	if n.Op == flow.Store {
		return n.Obj.Kind == flow.FieldAddr && n.Val.Class != sketch.Error || n.Obj.Kind == flow.Global
	}
	givesBack := n.Op == flow.Subtract || n.Op == flow.Release || n.Op == flow.Count
	return !givesBack && lifetime.Acts(n) || lifetime.Reports(n) && n.CalleeHas(sketch.Active)
}

// check reports the wait, and whether there was a reason why it may not end.
func (a aftermath) check() bool {
	why, where, advice := a.reason()
	if !lifetime.Expires(a.expiry) && (where == nil || where.Op != flow.Send) {
		return false // a stop has no deadline to keep, but can still deadlock
	}
	found := a.report(a.wait.Pos(), "after %s, %s has no limit", a.cause(a.expiry), a.waited(a.wait)).
		step(a.expiry, "time is up here")
	if why == "" {
		found.step(a.wait, "yet this can take any time").advise("give this wait a timeout of its own").strictIf(true)
		return false
	}
	found.Message += ", and " + why
	if where != nil {
		found.step(where, "%s", advice.where).about(where.Pos())
	}
	found.step(a.wait, "so this can block for ever").
		advise("%s, or give this wait a timeout of its own", advice.remedy).strictIf(a.InTest || a.isShutdownInCallee() || a.isAboutOtherWork(where) || !a.expiry.Wait.Blocks() && !a.wait.Frame.Own).
		strictIf(!a.expiry.Frame.Own && where != nil && where.Graph() != a.Graph). // three functions apart, much can intervene
		strictIf(!a.wait.Local() && a.wait.Frame.Remoteness() > 1)
	return true
}

// isShutdownInCallee reports whether the expiry is a helper's way out when its service ends, and no deadline for this function.
func (a aftermath) isShutdownInCallee() bool {
	ctx := a.expiry.Context()
	return ctx != nil && lifetime.Lifelong(ctx) && !a.expiry.Frame.Own
}

// isAboutOtherWork reports whether the expiry is a helper's own timer, in a wait that the worker at where had no part in.
func (a aftermath) isAboutOtherWork(where *flow.Node) bool {
	isHelpers := a.expiry.Context() == nil && !a.expiry.Frame.Own && a.wait.Frame.Own
	return isHelpers && where != nil && where.Task != a.wait.Task && !lifetime.Started(where.Task, a.expiry)
}

// A hint is the wording of the step at which a wait's hope fails, and of the remedy.
type hint struct{ where, remedy string }

func (a aftermath) reason() (string, *flow.Node, hint) {
	if a.expiry.Context() == nil && !a.givesUp() {
		return "", nil, hint{}
	}
	workers, all := a.workers()
	for _, worker := range workers {
		if stuck := a.stuckAt(worker); stuck != nil && all {
			switch {
			case stuck.Op == flow.Send:
				return "the work may be blocked sending what is no longer received", stuck, hint{"the work blocks here", "keep receiving while you wait"}
			case stuck.Op == flow.Call && stuck.Model.Has(models.Remote):
				return "the command's children can keep its pipes open", stuck, hint{"this waits for the pipes to close", "set WaitDelay on the command"}
			case stuck.Op == flow.Call && stuck.Model.Has(models.Reads):
				return "what it waits for depends on a peer", stuck, hint{"this lasts until a peer speaks", "close what it waits on first"}
			}
			return "the work cannot notice that it should stop", stuck, hint{"the work can stay here", "make the work watch the signal"}
		}
	}
	if len(workers) == 1 && all {
		if exit := a.silentExit(workers[0]); exit != nil {
			if a.wait.Arms[0].Op == flow.Send {
				return "the work may have ended already", outcome(exit), hint{"the work can return here", "close the channel in place of sending on it"}
			}
			return "the work can end without answering", outcome(exit), hint{"the work returns here with no signal", "signal on every exit, with defer"}
		}
	}
	if request := a.failedRequest(workers); request != nil {
		return "the request to stop may have failed", request, hint{"this can fail", "return if the request fails"}
	}
	if a.untold(workers) {
		return "nothing has told the work to stop", nil, hint{remedy: "cancel the work first"}
	}
	return "", nil, hint{}
}

// givesUp reports whether a timer is a deadline, and not a warning that the wait is slow.
func (a aftermath) givesUp() bool {
	if len(a.requests) > 0 && anyOf(a.requests, a.expiry.Dominates) {
		return true
	}
	if slices.Contains(a.expiry.Next, a.wait) && len(a.wait.Prev) == 1 {
		return true // it does not even warn
	}
	return lifetime.AnyBelow(a.expiry, func(n *flow.Node) bool {
		last := len(n.Args) - 1
		return n.Op == flow.Return && last >= 0 && n.Args[last].Class == sketch.Error && flow.From(n).Truth(n.Args[last]) == flow.Yes
	})
}

// workers returns the goroutines that can end the wait, and whether nothing else can.
func (a aftermath) workers() (workers []*flow.Task, all bool) {
	all = true
	for _, arm := range lifetime.Filter(a.wait.Arms, lifetime.Awaits) {
		events, complete := lifetime.Peers(a.Graph, arm.Obj)
		var answerers []*flow.Task
		for _, n := range events {
			if n.Op == flow.Spawn && arm.Op == flow.Join {
				answerers = append(answerers, n.Started)
			} else if lifetime.Answers(n, arm) && n.Task != a.wait.Task {
				answerers = append(answerers, n.Task)
			}
		}
		for _, task := range answerers {
			runsIt := func(t *flow.Task) bool { return t.Mode == flow.Goroutine && lifetime.Runs(t, task.Frame().Func) }
			switch {
			case task.Mode == flow.Goroutine && task.Seen():
				if !slices.ContainsFunc(workers, func(t *flow.Task) bool { return t.Frame().Func == task.Frame().Func }) {
					workers = append(workers, task)
				}
			case !slices.ContainsFunc(answerers, runsIt):
				complete = false
			}
		}
		all = all && complete
	}
	return workers, all
}
