package uninterruptible

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// lock is a mutex that callers take with a context at hand, and hold while they wait for another machine.
var lock = judge.Form{
	Name: "lock",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		if !lifetime.Any(f.Nodes, mayBeSlow) {
			return
		}
		for _, taken := range f.All(flow.Lock) {
			if taken.Wait != nil || models.Member(taken.Name) != "Lock" || taken.Obj.Local() {
				continue // it is only tried, or readers share it
			}
			ctx := waitContext(f, taken)
			if ctx == nil {
				continue
			}
			isSlow := func(p *flow.Path) bool {
				return mayBeSlow(p.Node) && lifetime.Watches(p.Node, ctx)
			}
			unlocks := func(p *flow.Path) bool { return p.Op == flow.Unlock }
			slow := flow.From(taken).Search(isSlow, unlocks)
			if slow == nil {
				continue
			}
			f.Suspect(taken.Site(), "%s is held across %s, so other callers queue for it past the end of their contexts", f.Subject(taken, "the lock"), f.Callee(slow.Site())).
				StepAt(ctx.Pos, "the context is at hand").Step(taken, "but this cannot see it").Step(slow.Node, "and the holder waits for a peer here").
				Advise("take turns by a channel with room for one, in a select that also has a case for the context's Done").
				Along(slow).Needs(f.CanEnd(ctx, judge.MidRun), f.TakesLong(slow.Node), f.Contended(taken, slow.Node))
		}
	},
}

// mayBeSlow reports whether n calls another machine, or connects by a function that cannot be seen.
func mayBeSlow(n *flow.Node) bool {
	if n.Op != flow.Call || n.Deferred != nil {
		return false
	}
	return n.Model.Has(models.Remote) || len(n.Results) == 2 && n.Results[0].Class == sketch.Conn
}
