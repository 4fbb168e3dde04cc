package syntax

import (
	"go/ast"
	"go/token"
	"slices"
)

// FeedsBack returns the variable or field that the call at pos both takes its context from and gives one to, if that
// carries the result into the next pass of the loop round the call; or nil.
func (p Package) FeedsBack(pos token.Pos) ast.Expr {
	call, loop := p.Call(pos), p.Loop(pos)
	if call == nil || loop == nil {
		return nil
	}
	for _, target := range p.Targets(pos) {
		isTarget := func(e ast.Expr) bool { return p.isSameVariable(e, target) }
		if !p.IsContext(target) || !slices.ContainsFunc(call.Args, isTarget) || p.isDeclaredIn(loop, target) {
			continue
		}
		// Another assignment may start the chain anew.
		restarts := func(assign *ast.AssignStmt) bool {
			mentions := func(e ast.Expr) bool { return contains(e, isTarget) }
			return slices.ContainsFunc(assign.Lhs, isTarget) && !slices.ContainsFunc(assign.Rhs, mentions)
		}
		if !contains(loop, restarts) {
			return target
		}
	}
	return nil
}

func (p Package) isSameVariable(x, y ast.Expr) bool {
	switch x := x.(type) {
	case *ast.Ident:
		y, ok := y.(*ast.Ident)
		return ok && p.Info.ObjectOf(x) == p.Info.ObjectOf(y)
	case *ast.SelectorExpr:
		y, ok := y.(*ast.SelectorExpr)
		return ok && p.isSameVariable(x.Sel, y.Sel) && p.isSameVariable(x.X, y.X)
	}
	return false
}

// isDeclaredIn reports whether a statement declares the variable that e is, or is a field of.
func (p Package) isDeclaredIn(stmt ast.Stmt, e ast.Expr) bool {
	return contains(e, func(id *ast.Ident) bool {
		declared := p.Info.ObjectOf(id)
		return declared != nil && stmt.Pos() <= declared.Pos() && declared.Pos() < stmt.End()
	})
}
