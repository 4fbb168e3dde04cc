package stillinuse

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/judge"
)

// variable is a variable that the waiter reads or sets while the work can still write it.
var variable = judge.Form{
	Name: "variable",
	Harm: judge.Race,
	Find: func(f *judge.Function) {
		for _, c := range conflicts(f, accessedAt, writes) {
			name := f.Subject(c.use, "a variable")
			if c.reuse.Op == flow.Store && f.Source.HasResults(c.reuse.Pos()) {
				c.suspect(f, "this return sets the named result %s while the work can still write it", name).
					Advise("give the work a variable of its own, and hand that over on a buffered channel")
				continue
			}
			c.suspect(f, "%s is used while the work can still write it", name)
		}
	},
}

func accessedAt(p *flow.Path) []*flow.Value {
	if p.Op == flow.Read || p.Op == flow.Store && p.Obj.Local() {
		return []*flow.Value{p.Obj}
	}
	return nil
}

// writes reports whether n changes memory that addr shares.
func writes(n *flow.Node, addr *flow.Value) bool {
	if n.Op != flow.Store && n.Op != flow.Count {
		return false
	}
	return slices.Contains(n.Obj.Owners(), addr) || slices.Contains(addr.Owners(), n.Obj)
}
