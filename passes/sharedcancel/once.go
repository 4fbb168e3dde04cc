package sharedcancel

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// once is a long-lived sync.Once that works on its first caller's context, and keeps the outcome.
var once = judge.Form{
	Name: "once",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, share := range sharings(f) {
			if share.isOnce() && !share.isBrief() {
				share.suspectKept(f)
			}
		}
	},
}

// suspectKept suspects each use inside a Once whose failure later callers inherit.
func (s sharing) suspectKept(f *judge.Function) {
	stores := lifetime.Filter(s.inside, func(n *flow.Node) bool {
		return n.Op == flow.Store && (!n.Obj.Local() || n.Obj.Root().Before(n.Task.Entry))
	})
	for _, use := range s.uses(f) {
		kept := lifetime.First(stores, func(store *flow.Node) bool { return isOutcome(store.Val) && use.Precedes(store) })
		if kept == nil {
			continue
		}
		failed := flow.From(use)
		if err := lifetime.Failure(use); err != nil {
			failed = failed.Granting(err, flow.Yes)
		}
		// A failure that ends in a panic leaves no later callers.
		if onward := failed.Search(s.goesOn, nil); onward != nil {
			suspectUse(f, use, s.Node, failsAllWhoFollow).
				Step(s.Node, "only the first caller runs this").Step(use, "under its own context").Step(kept, "and the outcome is never tried again").
				Advise("run it on context.WithoutCancel with a timeout of its own, or try again after a failure").Along(onward)
		}
	}
}

// isOutcome tells what a load gives from the error or flag that a shutdown leaves.
func isOutcome(v *flow.Value) bool {
	return v.Class != sketch.Error && v.Kind != flow.Const && v.Kind != flow.Zero
}

// goesOn reports whether the path has left the Once, or come to more of its work.
func (s sharing) goesOn(p *flow.Path) bool { return !p.Within(s.Node) || isUnderCaller(p.Node) }
