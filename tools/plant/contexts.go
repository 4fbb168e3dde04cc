package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
)

func dropCancel(c *code, at inspector.Cursor) []edit {
	deferred, ok := at.Node().(*ast.DeferStmt)
	if !ok {
		return nil
	}
	cancel, ok := deferred.Call.Fun.(*ast.Ident)
	if !ok {
		return nil
	}
	uses := slices.DeleteFunc(slices.Clone(c.mentions[c.object(cancel)]), func(m inspector.Cursor) bool { return is[*ast.ValueSpec](m.Parent()) })
	if len(uses) != 2 {
		return nil
	}
	source := c.contextMadeBy(uses[0].Parent().Node())
	if source == nil {
		return nil
	}
	parent := source.Args[0]
	hasNoParent := c.callee(parent) == "context.Background" || c.callee(parent) == "context.TODO"
	if hasNoParent && strings.HasPrefix(c.callee(source), "context.WithCancel") {
		return nil
	}
	if slices.ContainsFunc(c.mentions[c.object(parent)], func(m inspector.Cursor) bool {
		other := c.contextMadeBy(use(m).Node())
		return other != nil && other.Pos() < source.Pos() && functionOf(m).Contains(at)
	}) {
		return nil
	}
	return []edit{c.replace(deferred.Pos(), deferred.End(), "_ = "+cancel.Name)}
}

// contextMadeBy returns the call in an assignment of a context and its cancel function, or nil.
func (c *code) contextMadeBy(n ast.Node) *ast.CallExpr {
	if assign, ok := n.(*ast.AssignStmt); ok && len(assign.Lhs) == 2 && len(assign.Rhs) == 1 {
		if name := c.callee(assign.Rhs[0]); strings.HasPrefix(name, "context.With") || name == "os/signal.NotifyContext" {
			return assign.Rhs[0].(*ast.CallExpr)
		}
	}
	return nil
}

func returnToBreak(c *code, at inspector.Cursor) []edit {
	clause, ok := at.Node().(*ast.CommClause)
	if !ok {
		return nil
	}
	ret, returns := last(clause.Body).(*ast.ReturnStmt)
	ch, loop := received(clause.Comm), loopOf(at)
	if endless, ok := loop.Node().(*ast.ForStmt); !ok || endless.Cond != nil || !returns || ch == nil {
		return nil
	}
	if !isDone(ch) && !c.isOnlyClosed(c.object(ch)) {
		return nil
	}
	renewed := some(at.Child(clause.Comm), func(part inspector.Cursor) bool {
		id, ok := part.Node().(*ast.Ident)
		return ok && slices.ContainsFunc(c.mentions[c.object(id)], func(m inspector.Cursor) bool { return loop.Contains(m) && isAssigned(m) })
	})
	wait := at.Parent().Parent()
	if renewed || some(loop, func(s inspector.Cursor) bool { return !wait.Contains(s) && c.exits(s, loop) }) {
		return nil
	}
	return []edit{c.replace(ret.Pos(), ret.End(), "break")}
}

func isAssigned(id inspector.Cursor) bool {
	assign, ok := use(id).Node().(*ast.AssignStmt)
	return ok && id.Node().Pos() < assign.TokPos
}

// isOnlyClosed reports whether the package closes a channel, and neither sends on it nor sets it to nil.
func (c *code) isOnlyClosed(ch types.Object) (closed bool) {
	for _, m := range c.mentions[ch] {
		switch n := use(m).Node().(type) {
		case *ast.SendStmt:
			return false
		case *ast.AssignStmt:
			if isAssigned(m) && c.Info.Types[n.Rhs[0]].IsNil() {
				return false
			}
		case *ast.CallExpr:
			closed = closed || c.callee(n) == "close"
		}
	}
	return closed && strings.HasSuffix(ch.Type().Underlying().String(), "chan struct{}")
}

// exits reports whether s may take control out of the loop.
func (c *code) exits(s, loop inspector.Cursor) bool {
	if !is[ast.Stmt](s) || functionOf(s) != functionOf(loop) {
		return false
	}
	if branch, ok := s.Node().(*ast.BranchStmt); ok && branch.Label == nil {
		target := nearest(s, (*ast.ForStmt)(nil), (*ast.RangeStmt)(nil), (*ast.CaseClause)(nil), (*ast.CommClause)(nil))
		return branch.Tok == token.BREAK && target == loop
	}
	return c.leaves(s.Node())
}
