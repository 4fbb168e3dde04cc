package syntax

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// IsNeverSet reports whether a variable that only this package can name has no initial value, is never assigned, and never has its address taken.
func (p Package) IsNeverSet(variable types.Object) bool {
	if variable.Exported() || variable.Pkg() != p.Types {
		return false
	}
	isIt := func(e ast.Expr) bool { return types.Object(p.variable(ast.Unparen(e))) == variable }
	sets := func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ValueSpec:
			return len(n.Values) > 0 && slices.ContainsFunc(n.Names, func(id *ast.Ident) bool { return isIt(id) })
		case *ast.AssignStmt:
			return slices.ContainsFunc(n.Lhs, isIt)
		case *ast.RangeStmt:
			return isIt(n.Key) || isIt(n.Value)
		case *ast.UnaryExpr:
			return n.Op == token.AND && isIt(n.X)
		}
		return false
	}
	for _, file := range p.Files {
		for n := range ast.Preorder(file) {
			if sets(n) {
				return false
			}
		}
	}
	return true
}
