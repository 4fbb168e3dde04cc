package catalog

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// retries reports whether a loop that does not count its passes may be a retry, and so is worth a graph.
func (r *reader) retries(loop *ast.ForStmt) bool {
	if loop.Cond != nil {
		return r.testsError(loop.Cond) || isFlag(loop.Cond) && slices.ContainsFunc(loop.Body.List, r.outlivesFailure)
	}
	const short = 6
	statements := r.countStatements(loop.Body)
	return slices.ContainsFunc(loop.Body.List, func(stmt ast.Stmt) bool {
		if block, ok := stmt.(*ast.BlockStmt); ok && len(block.List) == 1 {
			stmt = block.List[0]
		}
		switch stmt := stmt.(type) {
		case *ast.SwitchStmt:
			return stmt.Init != nil && statements == 1 || r.classOf(stmt.Tag) == sketch.Error || r.outlivesFailure(stmt)
		case *ast.IfStmt:
			_, compares := stmt.Cond.(*ast.BinaryExpr)
			return statements <= short && (!compares || r.testsError(stmt.Cond)) || r.outlivesFailure(stmt)
		}
		return false
	})
}

func isFlag(cond ast.Expr) bool {
	if not, ok := cond.(*ast.UnaryExpr); ok {
		cond = not.X
	}
	_, ok := cond.(*ast.Ident)
	return ok
}

func (r *reader) testsError(cond ast.Expr) bool {
	test, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	if ok && (test.Op == token.LAND || test.Op == token.LOR) {
		return r.testsError(test.X) || r.testsError(test.Y)
	}
	return ok && (r.classOf(test.X) == sketch.Error || r.classOf(test.Y) == sketch.Error)
}

// outlivesFailure reports whether a statement tests an error, and does more than leave whenever there is one.
func (r *reader) outlivesFailure(stmt ast.Stmt) bool {
	switch stmt := stmt.(type) {
	case *ast.SwitchStmt:
		return stmt.Tag == nil && slices.ContainsFunc(stmt.Body.List, func(clause ast.Stmt) bool {
			return slices.ContainsFunc(clause.(*ast.CaseClause).List, r.testsError)
		})
	case *ast.IfStmt:
		test, _ := stmt.Cond.(*ast.BinaryExpr)
		return r.testsError(stmt.Cond) && (test == nil || test.Op != token.NEQ || mayGoOn(stmt.Body))
	}
	return false
}

// mayGoOn reports whether a block can lead to the next pass of the loop round it.
func mayGoOn(block *ast.BlockStmt) bool {
	for n := range ast.Preorder(block) {
		if branch, ok := n.(*ast.BranchStmt); ok && branch.Tok == token.CONTINUE {
			return true
		}
	}
	if len(block.List) == 0 {
		return true
	}
	switch block.List[len(block.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return false
	}
	return true
}
