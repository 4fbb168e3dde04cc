package catalog

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// noteFailureBranch finds the code that may run only after a failure.
func (r *reader) noteFailureBranch(n ast.Node) {
	if r.contexts == nil {
		return
	}
	switch n := n.(type) {
	case *ast.IfStmt:
		if test, ok := n.Cond.(*ast.BinaryExpr); ok && test.Op == token.EQL && r.testsError(test) {
			r.mayFollowFailure(n.Body.End(), r.node.End())
		} else if r.testsError(n.Cond) {
			r.mayFollowFailure(n.Body.Pos(), n.End())
		}
	case *ast.CaseClause:
		if slices.ContainsFunc(n.List, r.testsError) {
			r.mayFollowFailure(n.Pos(), n.End())
		}
	case *ast.DeferStmt:
		if _, isLiteral := n.Call.Fun.(*ast.FuncLit); isLiteral {
			r.mayFollowFailure(n.Pos(), n.End())
		}
	}
}

func (r *reader) mayFollowFailure(from, until token.Pos) {
	if r.failureUntil < from {
		r.failureFrom = from
	}
	r.failureUntil = max(r.failureUntil, until)
}

// mayCompensate reports whether a call may undo or record a failure, under a context.
func (r *reader) mayCompensate(call *ast.CallExpr, model models.Model) bool {
	if call.Pos() < r.failureFrom || r.failureUntil < call.Pos() || model.Has(models.Quiet) {
		return false
	}
	return len(call.Args) > 0 && r.classOf(call.Args[0]) == sketch.Context && !isNamedLikeLogging(call)
}

// unlocksUnderContext reports whether a call needs a context to give back a lock.
func (r *reader) unlocksUnderContext(call *ast.CallExpr, name string) bool {
	return len(call.Args) > 0 && r.classOf(call.Args[0]) == sketch.Context && models.Unlocks(name)
}
