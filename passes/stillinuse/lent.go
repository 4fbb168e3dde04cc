package stillinuse

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// lent is a return that gives the caller its slice back while the work can still read into it.
var lent = judge.Form{
	Name: "lent",
	Harm: judge.Race,
	Find: func(f *judge.Function) {
		taken := func(p *flow.Path) []*flow.Value { return leftToCaller(p, sketch.Slice) }
		readsInto := func(n *flow.Node, v *flow.Value) bool { return passes(n, v) && n.Model.Has(models.Reads) }
		for _, c := range conflicts(f, taken, readsInto) {
			// A caller has no more use for its buffer at shutdown.
			c.suspect(f, "the caller gets its buffer back while the work can still read into it").
				Advise("read into a buffer of the work's own, and copy from that once the read is over").Needs(f.GivesUp(c.expiry, judge.MidRun))
		}
	},
}

// leftToCaller returns the parameters of one class, if the path has reached a return.
func leftToCaller(p *flow.Path, class sketch.Class) []*flow.Value {
	return operands(p, func(v *flow.Value) bool { return p.Ends() && v.Kind == flow.Param && v.Class == class })
}
