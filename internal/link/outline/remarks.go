package outline

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
)

// isExplained reports whether a comment above or beside a call, or its statement, says why it is cut loose.
func (b *builder) isExplained(call *ast.CallExpr) bool {
	return b.isExplainedAt(call.Pos()) || b.statement != nil && b.isExplainedAt(b.statement.Pos())
}

func (b *builder) isExplainedAt(pos token.Pos) bool {
	next, _ := slices.BinarySearchFunc(b.comments, pos, func(group *ast.CommentGroup, pos token.Pos) int {
		return cmp.Compare(group.Pos(), pos)
	})
	code := b.fset.PositionFor(pos, false)
	return slices.ContainsFunc(b.comments[max(next-1, 0):min(next+1, len(b.comments))], func(group *ast.CommentGroup) bool {
		first, last := b.fset.PositionFor(group.Pos(), false), b.fset.PositionFor(group.End(), false)
		isAbove := last.Line == code.Line-1 && b.statement != nil && first.Column <= b.fset.PositionFor(b.statement.Pos(), false).Column
		return (isAbove || first.Line == code.Line) && models.ExplainsDetaching(group.Text())
	})
}
