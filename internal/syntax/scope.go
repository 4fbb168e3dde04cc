package syntax

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
)

// Name returns the identifier at pos, or "".
func (p Package) Name(pos token.Pos) string {
	if id, ok := p.At(pos).(*ast.Ident); ok {
		return id.Name
	}
	return ""
}

// IsNamed reports whether the parameter at pos has a name that code can use.
func (p Package) IsNamed(pos token.Pos) bool {
	id, ok := p.At(pos).(*ast.Ident)
	return ok && id.Name != "_" && p.Info.Defs[id] != nil
}

func (p Package) lookup(name string, pos token.Pos) types.Object {
	_, obj := p.Types.Scope().Innermost(pos).LookupParent(name, pos)
	return obj
}

// Visible reports whether the name declared at declared means the same at pos.
func (p Package) Visible(declared, pos token.Pos) bool {
	obj := p.lookup(p.Name(declared), pos)
	return obj != nil && obj.Pos() == declared
}

// MeansTheSame reports whether every name in n would refer to the same thing at pos.
func (p Package) MeansTheSame(n ast.Node, pos token.Pos) bool {
	for part := range ast.Preorder(n) {
		if id, ok := part.(*ast.Ident); ok {
			if obj := p.Info.Uses[id]; obj != nil && obj.Parent() != nil && obj.Pkg() == p.Types && p.lookup(id.Name, pos) != obj {
				return false
			}
		}
	}
	return true
}

// DeclaredHere reports whether e is a variable of the block that it stands in.
func (p Package) DeclaredHere(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	return ok && p.Info.Uses[id] != nil && p.Info.Uses[id].Parent() == p.Types.Scope().Innermost(id.Pos())
}

// FreshName returns a name like base that the declaration round pos does not use.
func (p Package) FreshName(pos token.Pos, base string) string {
	path, name := p.Path(pos), base
	for n := 2; p.spells(path[len(path)-2], name); n++ {
		name = base + strconv.Itoa(n)
	}
	return name
}

func (p Package) spells(n ast.Node, name string) bool {
	for part := range ast.Preorder(n) {
		if id, ok := part.(*ast.Ident); ok && id.Name == name {
			return true
		}
	}
	return false
}

// TakesArgument reports whether the ith result of a call is a function with a parameter.
func (p Package) TakesArgument(call *ast.CallExpr, i int) bool {
	sig, ok := p.Info.TypeOf(call).(*types.Tuple).At(i).Type().Underlying().(*types.Signature)
	return ok && sig.Params().Len() > 0
}

// HasMember reports whether the package or value that a selector starts from also has the named member.
func (p Package) HasMember(selector *ast.SelectorExpr, name string) bool {
	if selection := p.Info.Selections[selector]; selection != nil {
		member, _, _ := types.LookupFieldOrMethod(selection.Recv(), true, nil, name)
		return member != nil
	}
	return p.Info.Uses[selector.Sel].Pkg().Scope().Lookup(name) != nil
}

// Mentions reports whether the package uses a field of this name from the package at path.
func (p Package) Mentions(path, field string) bool {
	for id, obj := range p.Info.Uses {
		if v, ok := obj.(*types.Var); ok && id.Name == field && v.IsField() && v.Pkg().Path() == path {
			return true
		}
	}
	return false
}
