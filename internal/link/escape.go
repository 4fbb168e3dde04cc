package link

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// letGo notes that code outside the program gets some values at a place.
func (p *Program) letGo(at *Node, values []*Node) {
	values = slices.DeleteFunc(slices.Clone(values), func(v *Node) bool { return !v.is(outline.Function) && !v.is(outline.Interface) })
	if len(values) > 0 && (at.Op != outline.Call || at.Model.Effect < models.NewError) {
		p.chore(opEscape, at, values...)
	}
}

func (p *Program) escapeAll(chore *Node) {
	for _, value := range chore.Args {
		for _, a := range p.get(value) {
			p.escape(a, chore.Base)
		}
	}
}

// escape notes that code outside the program may call a function, or the exported methods of a type.
func (p *Program) escape(a Atom, at *Node) {
	switch {
	case p.settled:
	case a.Kind == Function:
		p.escapeFunc(a.Func, at)
	case a.Kind == Concrete && !p.escaped[a.Type]:
		p.escaped[a.Type] = true
		for _, method := range p.methods[a.Type] {
			if method.Exported {
				p.escapeFunc(method, at)
			}
		}
		for _, e := range p.embeds[a.Type] {
			p.escape(Atom{Kind: Concrete, Type: e.typeName}, at)
		}
	}
}

func (p *Program) escapeFunc(f *Func, at *Node) {
	if f.escapesAt != nil {
		return
	}
	f.escapesAt = at
	p.changed(nil, f)
	p.letGo(at, f.Results)
}
