package ignoreddone

import (
	"cmp"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// flagOnly is a Done case that sets a flag, or leaves a count to the other cases, and stays enabled, so that the loop spins until its other cases let it end.
var flagOnly = judge.Form{
	Name: "flagonly",
	Harm: judge.Waste,
	Find: func(f *judge.Function) {
		for _, arm := range f.All(flow.Recv) {
			if arm.Loop == nil || !arm.Wait.Blocks() || len(arm.Wait.Arms) < 2 || !takesSignal(f, arm) {
				continue
			}
			r := &round{arm: arm, signal: cmp.Or(arm.Context(), arm.Obj)}
			if !r.closes() || !r.isOwn() || !lifetime.Stops(arm) {
				continue
			}
			if !runsOut(arm.Loop) && (r.isEndless() || !r.setsFlag()) {
				continue // a matter for spin
			}
			conduct, cause := "stays ready", "and only the other cases count this loop down"
			if r.setsFlag() {
				conduct, cause = "only sets a flag and stays ready", "and the flag alone does not end this loop"
			}
			// The second time round, the flag is known to be set.
			if idle := r.again.Reach(arm, func(p *flow.Path) bool { return r.isBrokenAt(p) || r.mayProgress(p.Node) }); idle != nil {
				f.Suspect(arm.Pos(), "once %s, this case %s, so the loop spins while it waits for the other cases", f.Expiry(arm), conduct).
					Step(arm, "this case stays ready for good").StepAt(f.LoopPos(r.loop), "%s", cause).
					Advise("receive from a variable, and set that to nil in this case").
					About(f.LoopPos(r.loop)).Along(idle).Needs(f.GivesUp(arm, judge.AtAll))
			}
		}
	},
}

func (r *round) setsFlag() bool {
	return r.repeat.SetsFlag() || r.repeat.SetsConstant() || lifetime.AnyBelow(r.arm, func(n *flow.Node) bool {
		raisesField := n.Op == flow.Store && n.Val.Kind == flow.Const
		return raisesField || n.SetsFlag()
	})
}

// mayProgress reports whether an event on the way round does work, or may bring the end of the loop nearer.
func (r *round) mayProgress(n *flow.Node) bool {
	switch n.Op {
	case flow.Again:
		return lifetime.Any(r.loop.Exits(), func(exit *flow.Node) bool {
			testsCount := exit.Op == flow.Assume && (exit.Obj.Class != sketch.Bool || exit.Obj.Kind == flow.Compare)
			return testsCount && n.Advances(exit.Obj)
		})
	case flow.Assume:
		return r.asksForNews(n) && r.canStopSpinningBy(lifetime.Sibling(n))
	}
	return n.Op == flow.Count || lifetime.Works(n) && !lifetime.Shared(n)
}

// asksForNews reports whether a test can turn out otherwise on a later pass, with no help from the loop's other cases.
func (r *round) asksForNews(test *flow.Node) bool {
	return lifetime.ReadsState(test) && !r.isLeftToOtherCases(test) || test.Obj.DependsOn(func(v *flow.Value) bool {
		return v.Kind == flow.Result && r.loop.Renews(v) || v.Kind == flow.Len && v.Args[0].Class == sketch.Chan
	})
}

// isLeftToOtherCases reports whether only the loop's other cases assign the state that a test reads. With no lock, nothing else can.
func (r *round) isLeftToOtherCases(test *flow.Node) bool {
	mayChangeAnyway := func(v *flow.Value) bool {
		if v.Kind != flow.Content {
			return v.Kind == flow.Result
		}
		stores := lifetime.Filter(r.loop.Nodes(), func(n *flow.Node) bool { return (n.Op == flow.Store || n.Op == flow.Count) && n.Obj == v.Args[0] })
		return len(stores) == 0 || lifetime.Any(stores, func(store *flow.Node) bool { return !r.isInOtherCase(store) })
	}
	return !test.Obj.DependsOn(mayChangeAnyway) && !lifetime.Any(r.loop.Nodes(), lifetime.Is(flow.Lock))
}

func (r *round) isInOtherCase(n *flow.Node) bool {
	return lifetime.Any(r.arm.Wait.Arms, func(other *flow.Node) bool { return other != r.arm && other.Dominates(n) })
}

// canStopSpinningBy reports whether a branch, which may be nil, can leave the loop, wait elsewhere, or come to the select with the case disabled.
func (r *round) canStopSpinningBy(branch *flow.Node) bool {
	if branch == nil {
		return false
	}
	stops := func(p *flow.Path) bool {
		if p.Node == r.arm.Wait {
			return p.Value(r.arm.Obj).Kind == flow.Zero
		}
		return r.isLeftAt(p) || p.Blocks()
	}
	from := flow.From(branch)
	return stops(from) || from.Search(stops, lifetime.Among(r.arm.Wait.Arms...)) != nil
}
