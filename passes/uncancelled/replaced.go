package uncancelled

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// replaced is a variable that gets a second cancel function while its first has not been called.
var replaced = judge.Form{
	Name: "replaced",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, d := range derivations(f) {
			for _, lost := range d.losses().overwrites {
				variable := d.variable(d.Node).Name()
				d.suspect(lost.at.Site(), lost.at, "%s is replaced before it is called, so the earlier context %s", variable, d.lingers()).Concerning(d.receiver()).
					StepAt(d.Site(), "%s is made here", d.shortName()).
					StepAt(lost.at.Site(), "its cancel function is lost here").
					Step(lifetime.Outcome(lost.whole), "and it is still live here").
					Along(lost.whole).
					Advise("give the new cancel function a variable of its own, and call both once nothing needs their contexts")
			}
		}
	},
}

// overwrites reports whether the path has come to another making, whose cancel function takes the place of the only copy of this one.
func (d *derivation) overwrites(p *flow.Path) bool {
	switch {
	case p.Op != flow.Derive, p.Site() == d.Site(), ownFrame(p.Node) != ownFrame(d.Node):
		return false
	case d.variable(d.Node) == nil, d.variable(p.Node) != d.variable(d.Node):
		return false
	}
	usesCopy := func(n *flow.Node) bool {
		return p.Precedes(n) && (n.Obj == d.cancel || slices.Contains(n.Operands(), d.cancel))
	}
	return !lifetime.Any(slices.Concat(d.f.On(d.cancel), d.f.Carrying(d.cancel)), usesCopy)
}
