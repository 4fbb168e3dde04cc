package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// checkSpentTimers reports a wait that relies on a timer whose one tick was already taken.
func (c *checker) checkSpentTimers() {
	for _, tick := range c.All(flow.Recv) {
		timer := tick.Timer()
		if timer == nil || tick.Periodic() || !c.isReadAgain(tick) || drainsNewTimer(tick) {
			continue
		}
		resetsElsewhere := func(n *flow.Node) bool { return n.Task != tick.Task && n.Obj.MayBe(timer) && n != timer.Node }
		if anyOf(c.All(flow.StartTimer), resetsElsewhere) {
			continue
		}
		t := takenTick{tick, timer}
		spent := flow.From(tick).Search(t.reliedOn, t.mayBeRenewed)
		if spent == nil || !flow.Own(tick, spent.Node) || t.isGuarded(spent.Node) {
			continue
		}
		name := c.subject(tick, "the timer")
		if len(spent.Arms) == 1 {
			c.report(spent.Pos(), "%s has already fired and been read, so this receive blocks for ever", name).
				step(tick, "its one tick is taken here").step(spent.Node, "no other will come").
				advise("drain the timer in a select with a default case; since Go 1.23, Reset needs no drain")
			continue
		}
		c.report(spent.Pos(), "the only timeout in this select is %s, which has already fired, so it can block for ever", name).
			step(tick, "its one tick is taken here").step(spent.Node, "no other will come").
			advise("reset the timer, or start a new one, before this wait")
	}
}

// checkCallbackTimers reports a bare receive from a timer that runs a function, and so has no channel.
func (c *checker) checkCallbackTimers() {
	isSet := func(field *flow.Value) bool { return len(field.Stores()) > 0 }
	runsFunction := func(timer *flow.Value) bool {
		return timer.Kind == flow.Timer && timer.Node.Model.Effect == models.AfterFunc && !slices.ContainsFunc(timer.Parts(), isSet)
	}
	mayTick := func(timer *flow.Value) bool { return timer.Kind != flow.Zero && !runsFunction(timer) }
	for _, tick := range c.All(flow.Recv) {
		if tick.Timer() == nil || len(tick.Wait.Arms) > 1 || !tick.Local() {
			continue
		}
		timers := lifetime.Sources(c.Graph, tick.Timer())
		i := slices.IndexFunc(timers, runsFunction)
		if i < 0 || slices.ContainsFunc(timers, mayTick) || c.source.IsTestedForNil(tick.Pos()) {
			continue
		}
		if start := timers[i].Node; start.Graph() == c.Graph && flow.Own(start, tick) || tick.Frame.Own && tick.Timer().Kind == flow.Content {
			c.report(tick.Pos(), "%s was made by time.AfterFunc and has no channel, so this receive blocks for ever", c.subject(tick, "the timer")).
				step(start, "this timer runs a function").step(tick, "and sends no tick").
				advise("do not drain it; to wait for the function, have that signal")
		}
	}
}

// checkSharedTimers reports a timeout that several goroutines wait on, although its one tick goes to only one of them.
func (c *checker) checkSharedTimers() {
	for _, tick := range c.expiries() {
		timer, start := tick.Timer(), tick.Task.Origin
		if timer == nil || timer.Kind != flow.Timer || tick.Task.Mode != flow.Goroutine || !flow.Own(timer.Node, start) {
			continue
		}
		inEachPass := start.Loop != nil && start.Task == timer.Node.Task && !start.Loop.Renews(timer) && flow.From(start).Reach(start, at((*flow.Node).Blocks)) != nil
		isRival := func(other *flow.Node) bool {
			return other.Timer() == timer && other.Task.Mode == flow.Goroutine && other.Task != tick.Task && other.Task.Origin.Precedes(start)
		}
		resets := func(n *flow.Node) bool { return n.Op == flow.StartTimer && n != timer.Node }
		tellsOthers := lifetime.AnyBelow(tick, lifetime.Is(flow.Cancel, flow.Close))
		if !inEachPass && !anyOf(c.expiries(), isRival) || anyOf(c.On(timer), resets) || tellsOthers || failsGroup(tick) || !isAwaitedToTheLast(tick) {
			continue
		}
		c.report(tick.Pos(), "%s fires once, and for only one of the goroutines that wait on it, so the others have no timeout", c.subject(tick, "the timer")).
			step(timer.Node, "one timer is started here").step(start, "several goroutines share it").step(tick, "and only the first gets its tick").
			advise("use a context with a timeout, whose end all can see").about(timer.Pos).strictIf(c.InTest)
	}
}

// isAwaitedToTheLast reports whether the goroutine of an expiry returns, and its starter still waits for all the others.
func isAwaitedToTheLast(expiry *flow.Node) bool {
	return flow.From(expiry).Search(lifetime.IsExit, nil) != nil && anyOf(expiry.Task.Origin.Following(), func(n *flow.Node) bool {
		collectsAll := n.Loop != nil && len(n.Loop.Exits()) == 1
		return lifetime.Joins(n, expiry.Task) && lifetime.Alone(n) && (n.Op == flow.Join || collectsAll)
	})
}

// failsGroup reports whether an expiry's task is of a group whose context its wait also watches, so that its failure ends the others.
func failsGroup(expiry *flow.Node) bool {
	return lifetime.EndsGroup(expiry.Task) && anyOf(expiry.Wait.Arms, func(arm *flow.Node) bool { return lifetime.Watches(arm, expiry.Task.Origin.Obj.GroupContext()) })
}

// drainsNewTimer reports whether a receive is part of making a timer that is not yet running, and so most likely never happens.
func drainsNewTimer(tick *flow.Node) bool {
	last := lifetime.Above(tick.Wait, func(n *flow.Node) bool { return n.Op != flow.Assume && n.Op != flow.StopTimer && n.Op != flow.Store })
	return len(tick.Wait.Arms) == 1 && last == tick.Timer().Node && lifetime.Above(tick, lifetime.Is(flow.StopTimer)) != nil
}

// isReadAgain reports whether anything, the same receive included, can read a timer after its tick.
func (c *checker) isReadAgain(tick *flow.Node) bool {
	if tick.Loop != nil && !tick.Loop.Renews(tick.Timer()) {
		return true
	}
	type question struct{}
	return flow.Remember(c.Graph, question{}, func() map[*flow.Value]int {
		reads := map[*flow.Value]int{}
		for _, n := range c.All(flow.Recv) {
			reads[n.Timer()]++
		}
		return reads
	})[tick.Timer()] > 1
}

// A takenTick is the receive that has taken a timer's one tick.
type takenTick struct {
	tick  *flow.Node
	timer *flow.Value
}

// reliedOn reports whether the path has reached a wait that only the spent timer bounds.
func (t takenTick) reliedOn(p *flow.Path) bool {
	readsTimer := func(arm *flow.Node) bool { return arm.Timer() == t.timer && p.Value(arm.Obj) == t.tick.Obj.Solid() }
	switch {
	case !p.Blocks() || !anyOf(p.Arms, readsTimer):
		return false
	case len(p.Arms) == 1:
		return true
	case len(lifetime.Filter(p.Arms, lifetime.Bounds)) != 1:
		return false
	case p.Loop != nil && anyOf(p.Loop.Nodes(), t.resets):
		return false // the loop arms it when there is something to time
	case p.Node != t.tick.Wait:
		return true
	}
	// Back at the same select, a case that does something may be meant to run just once.
	doesSomething := func(n *flow.Node) bool { return n.Op != flow.Again && !n.Model.Has(models.Quiet) }
	return !lifetime.AnyBelow(t.tick, doesSomething) && p.Passes(lifetime.Is(flow.Again))
}

// isGuarded reports whether a loop that resets the timer drains it only after a test, which most often says whether it is running.
func (t takenTick) isGuarded(drain *flow.Node) bool {
	stop := lifetime.Above(drain, lifetime.Is(flow.StopTimer))
	return stop != nil && drain.Loop != nil && anyOf(drain.Loop.Nodes(), t.resets) && lifetime.Above(stop, func(n *flow.Node) bool {
		return n.Op == flow.Assume && drain.Loop.Contains(n) && n.Obj.Class != sketch.Error && n.Obj.Kind != flow.Found && n.Frame == drain.Frame
	}) != nil
}

func (t takenTick) resets(n *flow.Node) bool { return n.Op == flow.StartTimer && n.Obj.MayBe(t.timer) }

// mayBeRenewed reports whether the timer may have another tick to give after this point of the path.
func (t takenTick) mayBeRenewed(p *flow.Path) bool {
	madeElsewhere := t.timer.Kind != flow.Timer
	switch p.Op {
	case flow.StartTimer:
		return p.Obj.MayBe(t.timer) || madeElsewhere
	case flow.Assume:
		stoppedInTime := p.Holds && p.Obj.Kind == flow.Result && p.Obj.Node.Op == flow.StopTimer
		peeks := p.Obj.DependsOn(func(v *flow.Value) bool { return v.Kind == flow.Len && v.Args[0].Kind == flow.Ticks })
		return stoppedInTime || peeks || madeElsewhere && lifetime.ReadsState(p.Node)
	case flow.Enter:
		// A search that resets the timer when it finds something is taken to find it.
		return anyOf(p.Next[0].Loop.Exits(), func(exit *flow.Node) bool { return anyOf(exit.Next, t.resets) })
	case flow.Again:
		return p.Loop.Renews(t.timer)
	}
	return lifetime.Unseen(p.Node) && (p.Carries(t.timer) || madeElsewhere && !lifetime.Reports(p.Node))
}
