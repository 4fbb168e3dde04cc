package catalog

import (
	"cmp"
	"go/token"
	"slices"
)

// At returns the function, or the initializer of a package variable, that holds pos; or nil.
func (c *Catalog) At(pos token.Pos) *Func {
	i, _ := slices.BinarySearchFunc(c.funcs, pos+1, func(f *Func, pos token.Pos) int { return cmp.Compare(f.node.End(), pos) })
	for _, f := range c.funcs[i:] {
		switch {
		case f.Pos() > pos:
			return nil
		case f.init == nil, pos < f.init.Rhs.End():
			return f
		}
	}
	return nil
}
