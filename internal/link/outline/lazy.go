package outline

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// fillsOnce reports whether a statement is "if x == nil { x = ... }", for an x that outlives the call.
func (b *builder) fillsOnce(stmt *ast.IfStmt) bool {
	return sets(stmt.Body.List, b.keptAndCompared(stmt.Cond, token.EQL))
}

// skipsOnceFilled reports whether a statement is "if x != nil { return }", where the rest of its block sets that x.
func (b *builder) skipsOnceFilled(stmt ast.Stmt, rest []ast.Stmt) bool {
	guard, ok := stmt.(*ast.IfStmt)
	if !ok || !b.exits(guard.Body) {
		return false
	}
	cond := guard.Cond
	if both, ok := cond.(*ast.BinaryExpr); ok && both.Op == token.LAND && isNegatedFlag(both.Y) {
		cond = both.X // the flag forces a reload
	}
	return sets(rest, b.keptAndCompared(cond, token.NEQ))
}

func isNegatedFlag(e ast.Expr) bool {
	not, ok := e.(*ast.UnaryExpr)
	if !ok {
		return false
	}
	_, ok = not.X.(*ast.Ident)
	return ok
}

// keptAndCompared returns the package variable, or the field of one or of the receiver, that cond compares with nil; or nil.
func (b *builder) keptAndCompared(cond ast.Expr, op token.Token) ast.Expr {
	test, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if !ok || test.Op != op || !b.info.Types[test.Y].IsNil() || b.classOf(test.X) == Error {
		return nil
	}
	root := test.X
	for field, ok := root.(*ast.SelectorExpr); ok; field, ok = root.(*ast.SelectorExpr) {
		root = field.X
	}
	name, _ := root.(*ast.Ident)
	if owner, ok := b.info.Uses[name].(*types.Var); ok && (owner.Kind() == types.PackageVar || owner.Kind() == types.RecvVar) {
		return test.X
	}
	return nil
}

func sets(list []ast.Stmt, kept ast.Expr) bool {
	isKept := func(target ast.Expr) bool { return types.ExprString(target) == types.ExprString(kept) }
	return kept != nil && slices.ContainsFunc(list, func(stmt ast.Stmt) bool {
		assignment, ok := stmt.(*ast.AssignStmt)
		return ok && slices.ContainsFunc(assignment.Lhs, isKept) && types.ExprString(assignment.Rhs[0]) != "nil"
	})
}
