package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func init() { unported["freshbudget"] = checkFreshBudgetRule }

// checkFreshBudgetRule reports one time budget that is restarted.
func checkFreshBudgetRule(c *checker) {
	for _, arm := range c.All(flow.Recv) {
		if arm.Loop == nil || len(arm.Wait.Arms) < 2 || !arm.Wait.Blocks() {
			continue
		}
		if arm.Context() != nil || arm.Timer() != nil && !arm.Periodic() {
			c.checkRearmed(arm)
		}
	}
	for _, derive := range c.All(flow.Derive) {
		if derive.Model.Has(models.Timed) && derive.Task.Frame().Own {
			c.checkUnrooted(derive)
			c.checkLateStart(derive)
		}
	}
	for _, start := range c.All(flow.StartTimer) {
		if anyOf(c.expiries(), func(expiry *flow.Node) bool { return expiry.Timer() == start.Obj }) {
			c.checkLateStart(start)
		}
	}
}

// checkRearmed reports a total timeout that each pass of a loop starts again.
func (c *checker) checkRearmed(expiry *flow.Node) {
	loop := expiry.Loop
	starts := func(n *flow.Node) bool {
		if ctx := expiry.Context(); ctx != nil {
			return n.Op == flow.Derive && n.Obj == ctx && n.Model.Has(models.Timed) && !n.Model.Has(models.Absolute)
		}
		return n.Op == flow.StartTimer && n.Obj == expiry.Timer()
	}
	start := lifetime.First(loop.Nodes(), starts)
	if start == nil || varies(start.Val, loop) || !flow.Own(expiry, loop.Head) || !lifetime.Near(expiry) || flow.From(expiry).Reach(loop.Head, nil) != nil {
		return
	}
	for _, arm := range expiry.Wait.Arms {
		ticks := arm != expiry && arm.Timed() && (arm.Timer() != nil || arm.Flags&sketch.Unused != 0 && !loop.Counted)
		if !ticks && (arm.Op != flow.Recv || !lifetime.Awaits(arm)) {
			continue
		}
		if arm.Dominates(start) && arm.Timer() == nil {
			continue // a case that restarts the timer for a message keeps an idle timeout
		}
		idle := func(p *flow.Path) bool {
			isPredicate := p.Op == flow.Call && len(p.Results) == 1 && p.Results[0].Class == sketch.Bool && p.Obj != nil && p.Obj.Kind == flow.Param
			return !ticks && !isPredicate && (lifetime.Acts(p.Node) && p.Op != flow.Count || p.Op == flow.Store && !p.Private() || p.Op == flow.Put) && p.Node != start
		}
		again := flow.From(arm).Reach(start, func(p *flow.Path) bool {
			if !loop.Contains(p.Node) || p.Node == expiry.Wait || idle(p) {
				return true
			}
			// A tick that restarts the timeout only after a test has seen progress.
			return ticks && p.Op == flow.Assume && p.Dominates(start) && arm.Dominates(start)
		})
		if again == nil || !ticks && !skipsUntilMatch(arm, again, loop) || ticks && lifetime.Duration(arm) == start.Val {
			continue
		}
		if !ticks && isEventLoop(expiry) {
			return
		}
		why := "every tick"
		if !ticks {
			why = "every message that is skipped"
		}
		c.report(start.Site(), "this timeout starts again after %s, so the wait as a whole has no limit", why).
			step(start, "each pass starts a new timeout").step(arm, "this case comes first and repeats the loop").
			step(expiry, "so this may never be reached").
			advise("start the timeout once, before the loop").strictIf(!ticks && c.InTest)
		return
	}
}

// isEventLoop reports whether a wait is for several kinds of message, in a function that cannot fail: its timer is then one more event.
func isEventLoop(expiry *flow.Node) bool {
	frame := expiry.Frame.Owner()
	isMessage := func(arm *flow.Node) bool { return lifetime.Awaits(arm) && arm.Flags&sketch.Unused == 0 }
	return len(lifetime.Filter(expiry.Wait.Arms, isMessage)) > 1 && !lifetime.ReturnsError(frame) && !frame.Returns(sketch.Bool)
}

// varies reports whether a duration can differ from one pass to the next.
func varies(d *flow.Value, loop *flow.Loop) bool {
	return loop.Renews(d) || d.DependsOn(lifetime.ReadsClock)
}

// skipsUntilMatch reports whether a loop drops the messages of an arm until one of them makes it leave.
func skipsUntilMatch(arm *flow.Node, again *flow.Path, loop *flow.Loop) bool {
	if loop.Counted || again.Passes(func(n *flow.Node) bool { return n.Op == flow.Again && n.Accumulates() }) {
		return false
	}
	examines := func(n *flow.Node) bool {
		return n.Op == flow.Assume && n.Obj.Kind != flow.Found && n.Obj.Class != sketch.Error && n.Obj.DependsOn(arm.Val.MayBe)
	}
	return again.Passes(examines) && anyOf(loop.Nodes(), func(n *flow.Node) bool {
		return examines(n) && flow.From(lifetime.Sibling(n)).Search(at(lifetime.Is(flow.Again)), nil) == nil
	})
}

// checkLateStart reports a caller's timeout that starts to run only after an unbounded wait for a permit.
func (c *checker) checkLateStart(start *flow.Node) {
	if start.Val == nil || start.Val.Kind != flow.Param || start.Val.Frame != start.Task.Frame() || !start.Val.Frame.Own {
		return
	}
	queueing := lifetime.Above(start, func(n *flow.Node) bool {
		return n.Wait != nil && lifetime.Alone(n) && !n.Obj.Local() && c.isQueueing(n)
	})
	if queueing == nil || !flow.Own(queueing, start) {
		return
	}
	c.report(queueing.Site(), "this wait for a turn has no limit and comes before %s starts to run, so the call can take far longer", c.source.Name(start.Val.Pos)).
		step(queueing, "callers queue here for any time").step(start, "the clock starts only here").
		advise("start the timeout first, and wait for the turn under it").strictIf(c.InTest)
}

// isQueueing reports whether an arm takes a permit, or hands in a request whose reply is then awaited.
func (c *checker) isQueueing(arm *flow.Node) bool {
	takesPermit := func(claim lifetime.Claim) bool {
		return claim.Node == arm && claim.Limits() && anyOf(c.Nodes, claim.GivenBack)
	}
	isReply := func(recv *flow.Node) bool {
		return recv.Obj.Kind == flow.Channel && recv.Task == arm.Task && arm.Val.Holds(recv.Obj)
	}
	return slices.ContainsFunc(c.claims(), takesPermit) || arm.Op == flow.Send && anyOf(c.All(flow.Recv), isReply)
}
