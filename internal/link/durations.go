package link

import (
	"slices"

	"github.com/cancellint/cancellint/internal/link/outline"
)

// PassesBack reports whether a function can return its ith argument as it is.
func (f *Func) PassesBack(i int) bool {
	param := at(f.Params, i)
	return param != nil && slices.Contains(alternatives(at(f.Results, 0)), param)
}

// alternatives returns what n may be, within its function.
func alternatives(n *Node) []*Node {
	found := []*Node{n}
	for i := 0; i < len(found) && i < maxAtoms; i++ {
		if found[i] != nil && found[i].Op == outline.Either {
			found = append(found, found[i].Args...)
		}
	}
	return found
}

// AskedDuration returns an exported function that takes n as a time.Duration from callers out of sight.
// It returns nil if n can come from anywhere else.
func (p *Program) AskedDuration(n *Node) (asker *Func) {
	sources := []*Node{n}
	add := func(source *Node) {
		if !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	for i := 0; i < len(sources); i++ {
		switch n := sources[i]; {
		case n == nil, i == maxAtoms:
			return nil
		case n.Op == outline.Number && n.Int == 0: // it is not set
		case n.Op == outline.Either:
			for _, alternative := range n.Args {
				add(alternative)
			}
		case n.Op == outline.Load && n.Base == nil && !p.isOpenPlace(n.Name):
			for _, store := range p.stores[n.Name] {
				add(store.Arg(0))
			}
		case n.Op != outline.Param || !n.Has(outline.HasUnit):
			return nil
		case len(n.Func.callers) > 0:
			for _, call := range n.Func.callers {
				add(call.Arg(int(n.Int)))
			}
		case n.Func.Exported && p.isOpen(n.Func):
			asker = n.Func
		}
	}
	return asker
}
