package stillinuse

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// buffer is a bytes.Buffer or strings.Builder that the waiter reads, empties or returns while the work can still write to it.
var buffer = judge.Form{
	Name: "buffer",
	Harm: judge.Race,
	Find: func(f *judge.Function) {
		taken := func(p *flow.Path) []*flow.Value {
			return operands(p, func(v *flow.Value) bool { return isBuffer(v) || p.Model.Has(models.Empties) })
		}
		for _, c := range conflicts(f, taken, fills) {
			c.suspect(f, "a buffer is used while the work can still write to it")
		}
	},
}

func isBuffer(v *flow.Value) bool {
	return v.Kind == flow.Object && (v.Type() == "bytes.Buffer" || v.Type() == "strings.Builder")
}

// fills reports whether n is given a buffer, or is a known call on something that writes to it, such as a command.
func fills(n *flow.Node, v *flow.Value) bool {
	isKnownCall := n.Op == flow.Call && n.Model.Fails != models.Unknown
	return passes(n, v) || isKnownCall && isBuffer(v) && n.Carries(v)
}
