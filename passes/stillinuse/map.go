package stillinuse

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// sharedMap is a map that the waiter ranges over, or has the standard library read, while the work can still write to it.
var sharedMap = judge.Form{
	Name: "map",
	Harm: judge.Race,
	Find: func(f *judge.Function) {
		putsIn := func(n *flow.Node, m *flow.Value) bool {
			return n.Op == flow.Put && n.Obj.Kind == flow.Group && n.Obj == m
		}
		for _, c := range conflicts(f, mapsReadAt, putsIn) {
			if c.reuse.Op == flow.Call {
				c.suspect(f, "a map is read while the work can still write to it")
			} else {
				c.suspect(f, "a map is ranged over while the work can still write to it")
			}
		}
	},
}

func mapsReadAt(p *flow.Path) []*flow.Value {
	switch {
	case p.Op == flow.Assume && p.Obj.Kind == flow.More:
		return p.Obj.Args[:1]
	case p.Op == flow.Call && models.Standard(models.PackageOf(p.Name)):
		return operands(p, func(v *flow.Value) bool { return v.Class == sketch.Map })
	}
	return nil
}
