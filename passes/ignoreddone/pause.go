package ignoreddone

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// pause is a sleep or a limiter's wait whose error is dropped or only logged, so that the work runs too soon.
var pause = judge.Form{
	Name: "pause",
	Harm: judge.BrokenLimit,
	Find: func(f *judge.Function) {
		for _, arm := range notices(f) {
			timer := lifetime.First(arm.Wait.Arms, func(other *flow.Node) bool { return other.Op == flow.Pace || other.Timed() })
			if timer == nil || !isUnheededPause(arm, timer) {
				continue
			}
			work := workAfterPause(arm, timer)
			if work == nil || passesOnError(arm) {
				continue
			}
			ending := harmfulEnding(arm.Context())
			if timer.Op == flow.Pace {
				ending = judge.AtAll // the limit protects someone else, even from a service that is stopping
			}
			suspectUnwaited(f, arm, work, ending)
		}
	},
}

// isUnheededPause reports whether a wait is a call that only pauses, and that tells its caller in vain that it was cut short.
func isUnheededPause(arm, timer *flow.Node) bool {
	call := arm.Frame.Entered()
	switch {
	case lifetime.Any(arm.Wait.Arms, lifetime.Awaits), arm.Deferred != nil, mayReturn(arm):
		return false
	case call == nil:
		return timer.Op == flow.Pace // the function's own select has no result to drop
	case len(call.Results) != 1 || pollsInCallee(arm, call):
		return false
	case lifetime.ReturnsError(call):
		return !succeedsOnExpiry(arm, call)
	}
	return call.Flags&sketch.Unused != 0
}

// pollsInCallee reports whether a callee pauses between tries of its own. A loop that takes a lock is a limiter's.
func pollsInCallee(arm *flow.Node, call *flow.Frame) bool {
	return arm.Loop != nil && arm.Loop.Head.Frame.Inside(call) && !lifetime.Any(arm.Loop.Nodes(), lifetime.Is(flow.Lock))
}

// succeedsOnExpiry reports whether a callee gives a nil error for the arm, so that its caller has nothing to act on.
func succeedsOnExpiry(arm *flow.Node, call *flow.Frame) bool {
	ret := flow.From(arm).Search(func(p *flow.Path) bool { return p.Op == flow.Return && p.Frame == call }, nil)
	return ret != nil && ret.Truth(ret.Value(ret.Args[0])) == flow.No
}

// workAfterPause returns a path from the arm to what the pause was to hold back, or nil.
func workAfterPause(arm, timer *flow.Node) *flow.Path {
	call := arm.Frame.Entered()
	windsUp := lifetime.Is(flow.Cancel, flow.Close, flow.Release, flow.Subtract)
	isWork := func(p *flow.Path) bool {
		switch {
		case call != nil && p.Frame.Inside(call), p.Deferred != nil, windsUp(p.Node), lifetime.Closes(p.Node):
			return false
		case p.Op == flow.Count && arm.Dominates(p.Node):
			return false // it counts the failure
		case p.Node == arm.Wait, p.Model.Has(models.Writes):
			return true
		}
		return lifetime.Acts(p.Node) && !lifetime.ComputesDelay(p.Node)
	}
	work := flow.From(arm).Search(isWork, func(p *flow.Path) bool {
		checksAgain := p.Wait != arm.Wait && p.Context() != nil
		return checksAgain || p.Op == flow.Return && p.Frame == arm.Frame.Owner()
	})
	acts := func(p *flow.Path) bool { return lifetime.Acts(p.Node) && p.Frame.Own }
	switch {
	case work == nil:
		return nil
	case work.Node == arm.Wait && timer.Op != flow.Pace:
		return nil // nothing happens between two sleeps
	case arm.Dominates(work.Node) || flow.From(timer).Reach(work.Node, acts) == nil:
		return nil // it is not what comes first after a full pause, so it is a reaction
	}
	return work
}

// passesOnError reports whether the error of a wait is returned or kept by the function that made it.
func passesOnError(arm *flow.Node) bool {
	isWaitError := func(err *flow.Value) bool {
		if err.Kind == flow.ContextErr && arm.Dominates(err.Node) {
			return true
		}
		return err.Class == sketch.Error && err.ChosenBy(arm) && arm.Frame.Entered() != nil
	}
	holdsError := func(v *flow.Value) bool { return v != nil && v.DependsOn(isWaitError) }
	return lifetime.Any(outlets(arm.Graph()), func(n *flow.Node) bool {
		if n.Task != arm.Task || n.Op == flow.Return && n.Frame != arm.Frame.Owner() {
			return false
		}
		return slices.ContainsFunc(n.Operands(), holdsError)
	})
}

// outlets returns the events by which a value leaves the function's own code.
func outlets(g *flow.Graph) []*flow.Node {
	type question struct{}
	return flow.Remember(g, question{}, func() []*flow.Node {
		return lifetime.Filter(g.Nodes, func(n *flow.Node) bool {
			switch n.Op {
			case flow.Return:
				return n.Frame.Own
			case flow.Store:
				return !n.Private()
			}
			return n.Op == flow.Send || n.Op == flow.Put
		})
	})
}
