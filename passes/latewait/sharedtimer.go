package latewait

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// sharedTimer is a timeout that several goroutines wait on, although its one tick goes to only one of them.
var sharedTimer = judge.Form{
	Name: "sharedtimer",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, tick := range lifetime.Expiries(f.Graph) {
			timer, start := tick.Timer(), tick.Task.Origin
			if timer == nil || timer.Kind != flow.Timer || tick.Task.Mode != flow.Goroutine {
				continue
			}
			if !flow.Own(timer.Node, start) || !hasRival(tick) {
				continue
			}
			resets := func(n *flow.Node) bool { return n.Op == flow.StartTimer && n != timer.Node }
			if lifetime.Any(f.On(timer), resets) {
				continue // there are more ticks
			}
			if tellsOthers(tick) || !isAwaitedToTheLast(tick) {
				continue // one tick is enough
			}
			f.Suspect(tick.Pos(), "%s fires once, and for only one of the goroutines that wait on it, so the others have no timeout", f.Subject(tick, "the timer")).
				Step(timer.Node, "one timer is started here").Step(start, "several goroutines share it").Step(tick, "and only the first gets its tick").
				Advise("use a context with a timeout, whose end all can see").CausedAt(timer.Node.Pos()).About(timer.Pos)
		}
	},
}

// hasRival reports whether a goroutine that was started earlier, by the same statement or another, may take the tick.
func hasRival(tick *flow.Node) bool {
	timer, start := tick.Timer(), tick.Task.Origin
	inEachPass := start.Loop != nil && start.Task == timer.Node.Task && !start.Loop.Renews(timer)
	if inEachPass && flow.From(start).Reach(start, lifetime.At((*flow.Node).Blocks)) != nil {
		return true
	}
	return lifetime.Any(tick.Graph().On(tick.Obj), func(other *flow.Node) bool {
		inAnother := other.Task.Mode == flow.Goroutine && other.Task != tick.Task
		return inAnother && lifetime.Expires(other) && other.Task.Origin.Precedes(start)
	})
}

// tellsOthers reports whether a tick leads to a cancel or a close, or fails a group whose context its wait also watches.
func tellsOthers(tick *flow.Node) bool {
	if lifetime.AnyBelow(tick, lifetime.Is(flow.Cancel, flow.Close)) {
		return true
	}
	watchesGroup := func(arm *flow.Node) bool { return lifetime.Watches(arm, tick.Task.Origin.Obj.GroupContext()) }
	return lifetime.EndsGroup(tick.Task) && lifetime.Any(tick.Wait.Arms, watchesGroup)
}

// isAwaitedToTheLast reports whether the goroutine of a tick returns, and its starter still waits for all the others.
func isAwaitedToTheLast(tick *flow.Node) bool {
	awaitsAll := func(n *flow.Node) bool {
		if !lifetime.Joins(n, tick.Task) || !lifetime.Alone(n) {
			return false
		}
		return n.Op == flow.Join || n.Loop != nil && len(n.Loop.Exits()) == 1
	}
	return flow.From(tick).Search(lifetime.IsExit, nil) != nil && lifetime.Any(tick.Task.Origin.Following(), awaitsAll)
}
