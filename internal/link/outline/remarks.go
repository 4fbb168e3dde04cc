package outline

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
)

// explainsDetaching reports whether a comment says why a call is cut loose.
func explainsDetaching(group *ast.CommentGroup) bool { return models.ExplainsDetaching(group.Text()) }

// waivesServerLimits reports whether a comment tells gosec that a server needs no timeouts.
func waivesServerLimits(group *ast.CommentGroup) bool {
	return slices.ContainsFunc(group.List, func(c *ast.Comment) bool { return models.WaivesServerLimits(c.Text) })
}

// isExplained reports whether a comment above or beside an expression, or its statement, explains it.
func (b *builder) isExplained(e ast.Expr, explains func(*ast.CommentGroup) bool) bool {
	return b.isExplainedAt(e.Pos(), explains) || b.statement != nil && b.isExplainedAt(b.statement.Pos(), explains)
}

func (b *builder) isExplainedAt(pos token.Pos, explains func(*ast.CommentGroup) bool) bool {
	next, _ := slices.BinarySearchFunc(b.comments, pos, func(group *ast.CommentGroup, pos token.Pos) int {
		return cmp.Compare(group.Pos(), pos)
	})
	code := b.fset.PositionFor(pos, false)
	return slices.ContainsFunc(b.comments[max(next-1, 0):min(next+1, len(b.comments))], func(group *ast.CommentGroup) bool {
		first, last := b.fset.PositionFor(group.Pos(), false), b.fset.PositionFor(group.End(), false)
		isAbove := last.Line == code.Line-1 && b.statement != nil && first.Column <= b.fset.PositionFor(b.statement.Pos(), false).Column
		return (isAbove || first.Line == code.Line) && explains(group)
	})
}
