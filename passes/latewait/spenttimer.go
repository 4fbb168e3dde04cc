package latewait

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// spentTimer is a wait whose only limit is a one-shot timer that has already fired and been read.
var spentTimer = judge.Form{
	Name:        "spenttimer",
	Harm:        judge.Hang,
	BreaksTests: true,
	Find: func(f *judge.Function) {
		for _, tick := range f.All(flow.Recv) {
			if tick.Timer() == nil || tick.Periodic() {
				continue
			}
			t := takenTick{tick, tick.Timer()}
			if !t.isReadAgain() || drainsNewTimer(tick, t.timer.Node) || t.isResetElsewhere() {
				continue
			}
			// A wait that follows one of these is found from that one's own tick.
			for _, spent := range lifetime.Every(flow.From(tick), t.isReliedOn, t.mayBeRenewed) {
				if flow.Own(tick, spent.Node) && !t.isGuarded(spent.Node) {
					t.suspect(f, spent)
				}
			}
		}
	},
}

// A takenTick is the receive that has taken a timer's one tick.
type takenTick struct {
	tick  *flow.Node
	timer *flow.Value
}

func (t takenTick) suspect(f *judge.Function, spent *flow.Path) {
	message := "the only timeout in this select is %s, which has already fired, so it can block for ever"
	advice := "reset the timer, or start a new one, before this wait"
	if len(spent.Arms) == 1 {
		message = "%s has already fired and been read, so this receive blocks for ever"
		advice = "drain the timer in a select with a default case; since Go 1.23, Reset needs no drain"
	}
	f.Suspect(spent.Pos(), message, f.Subject(t.tick, "the timer")).
		Step(t.tick, "its one tick is taken here").Step(spent.Node, "no other will come").
		Advise("%s", advice).CausedAt(t.tick.Pos()).Along(spent)
}

// isReadAgain reports whether anything, the same receive included, can read the timer after its tick.
func (t takenTick) isReadAgain() bool {
	if loop := t.tick.Loop; loop != nil && !loop.Renews(t.timer) {
		return true
	}
	type question struct{}
	g := t.tick.Graph()
	return flow.Remember(g, question{}, func() map[*flow.Value]int {
		reads := map[*flow.Value]int{}
		for _, n := range g.All(flow.Recv) {
			reads[n.Timer()]++
		}
		return reads
	})[t.timer] > 1
}

// drainsNewTimer reports whether a receive is part of making a timer that is stopped at once, before it can fire.
func drainsNewTimer(tick, start *flow.Node) bool {
	isSetUp := lifetime.Is(flow.Assume, flow.StopTimer, flow.Store, flow.Read, flow.Spawn)
	last := lifetime.Above(tick.Wait, func(n *flow.Node) bool { return !isSetUp(n) })
	if len(tick.Wait.Arms) > 1 || last == nil || start == nil || last.Pos() != start.Pos() {
		return false
	}
	return lifetime.Above(tick, lifetime.Is(flow.StopTimer)) != nil
}

func (t takenTick) resets(n *flow.Node) bool { return n.Op == flow.StartTimer && n.Obj.MayBe(t.timer) }

func (t takenTick) isResetElsewhere() bool {
	return lifetime.Any(t.tick.Graph().On(t.timer), func(n *flow.Node) bool {
		return t.resets(n) && n.Task != t.tick.Task && n != t.timer.Node
	})
}

// isReliedOn reports whether the path has reached a wait that only the spent timer bounds.
func (t takenTick) isReliedOn(p *flow.Path) bool {
	readsTimer := func(arm *flow.Node) bool { return arm.Timer() == t.timer && p.Value(arm.Obj) == t.tick.Obj.Solid() }
	switch {
	case !p.Blocks() || !lifetime.Any(p.Arms, readsTimer):
		return false
	case len(p.Arms) == 1:
		return true
	case len(lifetime.Filter(p.Arms, lifetime.Bounds)) != 1:
		return false
	case p.Loop != nil && lifetime.Any(p.Loop.Nodes(), t.resets):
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
	if drain.Loop == nil || !lifetime.Any(drain.Loop.Nodes(), t.resets) {
		return false
	}
	asksState := func(n *flow.Node) bool {
		if n.Op != flow.Assume || n.Frame != drain.Frame || !drain.Loop.Contains(n) {
			return false
		}
		return n.Obj.Class != sketch.Error && n.Obj.Kind != flow.Found
	}
	stop := lifetime.Above(drain, lifetime.Is(flow.StopTimer))
	return stop != nil && lifetime.Above(stop, asksState) != nil
}

// mayBeRenewed reports whether the timer may have another tick to give after this point of the path.
func (t takenTick) mayBeRenewed(p *flow.Path) bool {
	madeElsewhere := t.timer.Kind != flow.Timer
	switch p.Op {
	case flow.StartTimer:
		return madeElsewhere || t.resets(p.Node)
	case flow.Assume:
		return findsTimerLive(p.Node) || madeElsewhere && lifetime.ReadsState(p.Node)
	case flow.Enter:
		// A search that resets the timer when it finds something is taken to find it.
		return lifetime.Any(p.Next[0].Loop.Exits(), func(exit *flow.Node) bool { return lifetime.Any(exit.Next, t.resets) })
	case flow.Again:
		return p.Loop.Renews(t.timer)
	}
	if !lifetime.Unseen(p.Node) {
		return false
	}
	return p.Carries(t.timer) || madeElsewhere && !lifetime.Reports(p.Node)
}

// findsTimerLive reports whether a test finds that a timer was stopped in time, or looks whether its tick is waiting.
func findsTimerLive(test *flow.Node) bool {
	if test.Obj.Kind == flow.Result && test.Obj.Node.Op == flow.StopTimer {
		return test.Holds
	}
	return test.Obj.DependsOn(func(v *flow.Value) bool { return v.Kind == flow.Len && v.Args[0].Kind == flow.Ticks })
}
