package outline

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
)

// isLocalAddress reports whether an expression is built from a text that names this machine.
func (b *builder) isLocalAddress(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if part, ok := n.(ast.Expr); ok && models.DialsAtOnce(b.text(part)) {
			return true
		}
	}
	return false
}

// isPrivate reports whether a server's address, listener or handler shows that it is not for the world:
// it is on this machine, or it serves the profiler.
func (b *builder) isPrivate(e ast.Expr) bool {
	if b.info.Types[e].IsNil() {
		return b.profilesByDefault()
	}
	name, ok := e.(*ast.Ident)
	if !ok {
		return b.isLocalAddress(e)
	}
	isIt := func(other ast.Expr) bool {
		id, ok := other.(*ast.Ident)
		return ok && b.info.ObjectOf(id) == b.info.ObjectOf(name)
	}
	var sources, routes []ast.Expr
	for n := range ast.Preorder(b.decl) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			if isIt(n.Lhs[0]) {
				sources = append(sources, n.Rhs[0])
			}
		case *ast.CallExpr:
			if method, ok := n.Fun.(*ast.SelectorExpr); ok && isIt(method.X) {
				routes = append(routes, n)
			}
		}
	}
	return b.isLocalAddress(e) || all(sources, b.isLocalAddress) || all(routes, b.mentionsProfiler)
}

// all is false of an empty list.
func all(list []ast.Expr, holds func(ast.Expr) bool) bool {
	return len(list) > 0 && !slices.ContainsFunc(list, func(e ast.Expr) bool { return !holds(e) })
}

func (b *builder) mentionsProfiler(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		if id, ok := n.(*ast.Ident); ok {
			if name, ok := b.info.Uses[id].(*types.PkgName); ok && name.Imported().Path() == models.Profiler {
				return true
			}
		}
	}
	return false
}

// profilesByDefault reports whether the profiler's routes are all that the package adds to the default mux.
func (b *builder) profilesByDefault() bool {
	if !slices.ContainsFunc(b.pkg.Imports(), func(p *types.Package) bool { return p.Path() == models.Profiler }) {
		return false
	}
	for _, used := range b.info.Uses {
		if f, ok := used.(*types.Func); ok && models.RoutesByDefault(f.FullName()) {
			return false
		}
	}
	return true
}
