package outline

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

const listener = "net.Listener"

// isPrivate reports whether a server's address, listener or handler shows that it is not for the world:
// it is on this machine, or it serves the profiler.
func (b *builder) isPrivate(e ast.Expr) bool {
	if t := b.info.TypeOf(e); t == nil || !servesRequests(t) {
		return b.isLocalAddress(e, maxAliases) || b.isLocalListener(e)
	}
	name, ok := e.(*ast.Ident)
	if !ok {
		return false
	}
	var routes []ast.Expr
	for n := range ast.Preorder(b.decl) {
		call, ok := n.(*ast.CallExpr)
		if !ok {
			continue
		}
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && b.variableOf(method.X) == b.info.ObjectOf(name) {
			routes = append(routes, call)
		}
	}
	return all(routes, b.isForDebugging)
}

// isLocalListener reports whether e is a listener that is kept in a field, by a package that listens only on this machine.
func (b *builder) isLocalListener(e ast.Expr) bool {
	if pointer, ok := e.(*ast.StarExpr); ok {
		e = pointer.X
	}
	if _, isField := e.(*ast.SelectorExpr); !isField || lower.TypeName(b.info.TypeOf(e)) != listener {
		return false
	}
	var listens []ast.Expr
	for _, file := range b.files {
		for n := range ast.Preorder(file) {
			if call, ok := n.(*ast.CallExpr); ok && !b.isInTest(call) && b.givesListener(call) {
				listens = append(listens, call)
			}
		}
	}
	return all(listens, func(call ast.Expr) bool { return b.isLocalAddress(call, 0) })
}

func (b *builder) givesListener(call *ast.CallExpr) bool {
	results, ok := b.info.TypeOf(call).(*types.Tuple)
	return ok && results.Len() > 0 && lower.TypeName(results.At(0).Type()) == listener
}

// all is false of an empty list.
func all(list []ast.Expr, holds func(ast.Expr) bool) bool {
	return len(list) > 0 && !slices.ContainsFunc(list, func(e ast.Expr) bool { return !holds(e) })
}

// isForDebugging reports whether an expression mentions the profiler, or one of its routes.
func (b *builder) isForDebugging(e ast.Expr) bool {
	for n := range ast.Preorder(e) {
		switch n := n.(type) {
		case *ast.BasicLit:
			if models.IsDebugRoute(b.text(n)) {
				return true
			}
		case *ast.Ident:
			if name, ok := b.info.Uses[n].(*types.PkgName); ok && name.Imported().Path() == models.Profiler {
				return true
			}
		}
	}
	return false
}

// noteDefaultRoute notes a call that adds a route to the default mux, or that hands the mux to code which may.
func (b *builder) noteDefaultRoute(call *ast.CallExpr) {
	isDefault := func(e ast.Expr) bool {
		name, ok := e.(*ast.SelectorExpr)
		if !ok || b.info.Selections[name] != nil {
			return false
		}
		used := b.info.Uses[name.Sel]
		return used != nil && used.Pkg() != nil && models.RoutesByDefault(used.Pkg().Path()+"."+used.Name())
	}
	method, _ := call.Fun.(*ast.SelectorExpr)
	routes := isDefault(call.Fun) || method != nil && isDefault(method.X) || slices.ContainsFunc(call.Args, isDefault)
	b.RoutesByDefault = b.RoutesByDefault || routes && !b.isForDebugging(call)
}
