package freshbudget

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// ticked is a total timeout that starts again at each tick of another timer in its select.
var ticked = judge.Form{
	Name:        "ticked",
	Harm:        judge.Hang,
	BreaksTests: true,
	Find: func(f *judge.Function) {
		for _, r := range rearmings(f) {
			for _, tick := range lifetime.Filter(r.expiry.Wait.Arms, r.isTick) {
				if lifetime.Duration(tick) == r.start.Val {
					continue // it is no quicker than the timeout
				}
				testsProgress := func(n *flow.Node) bool {
					return n.Op == flow.Assume && n.Dominates(r.start) && tick.Dominates(r.start)
				}
				if again := r.restart(tick, testsProgress); again != nil {
					r.suspect(f, tick, again, "every tick")
				}
			}
		}
	},
}
