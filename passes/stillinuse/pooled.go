package stillinuse

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// pooled is an object that the waiter gives back to a pool or free list while the work still uses it.
var pooled = judge.Form{
	Name: "pooled",
	Harm: judge.Race,
	Find: func(f *judge.Function) {
		uses := func(n *flow.Node, v *flow.Value) bool {
			return n.Op == flow.Call && slices.ContainsFunc(n.Args, v.MayBe)
		}
		for _, c := range conflicts(f, recycledAt, uses) {
			c.suspect(f, "an object goes back to its pool while the work still uses it").Advise("put it back only after the work has returned")
		}
	},
}

// recycledAt returns what is given back to a pool, or offered to the free list that it came from.
func recycledAt(p *flow.Path) []*flow.Value {
	if p.Op == flow.Call && p.Model.Has(models.Recycles) {
		return p.Args[len(p.Args)-1:]
	}
	cameFromThere := func(v *flow.Value) bool { return v.Kind == flow.Received && v.Node.Obj == p.Obj }
	isOffer := p.Op == flow.Send && !p.Wait.Blocks()
	if isOffer && !p.Val.Class.Scalar() && slices.ContainsFunc(p.Val.Alts(), cameFromThere) {
		return []*flow.Value{p.Val}
	}
	return nil
}
