package stillinuse

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/judge"
)

// result is an object or collection that the waiter returns while the work can still write to it.
var result = judge.Form{
	Name: "result",
	Harm: judge.Race,
	Find: func(f *judge.Function) {
		for _, c := range conflicts(f, returnedAt, writesInto) {
			c.suspect(f, "a result is returned while the work can still write to it")
		}
	},
}

// returnedAt leaves out what a callee has made, which is a handle for the running work.
func returnedAt(p *flow.Path) []*flow.Value {
	return operands(p, func(v *flow.Value) bool {
		isMade := v.Kind == flow.Group || v.Kind == flow.Object
		return p.Ends() && slices.Contains(p.Args, v) && isMade && v.Frame.Own
	})
}

func writesInto(n *flow.Node, v *flow.Value) bool {
	isWrite := n.Op == flow.Store || n.Op == flow.Put && len(n.Args) > 0
	return isWrite && slices.Contains(n.Obj.Owners(), v)
}
