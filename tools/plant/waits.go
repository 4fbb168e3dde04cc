package main

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ast/inspector"
)

func removeBuffer(c *code, at inspector.Cursor) []edit {
	made, ok := at.Node().(*ast.CallExpr)
	if !ok || c.callee(made) != "make" || len(made.Args) != 2 || c.text(made.Args[1]) == "0" {
		return nil
	}
	assign, ok := at.Parent().Node().(*ast.AssignStmt)
	if !ok || assign.Tok != token.DEFINE {
		return nil
	}
	mentions := c.mentions[c.object(assign.Lhs[at.ParentEdgeIndex()])]
	if len(mentions) == 0 {
		return nil
	}
	var sent, awaited bool
	for _, m := range mentions[1:] {
		switch user := m.Parent(); {
		case is[*ast.SendStmt](user) && user.Node().(*ast.SendStmt).Chan == m.Node() && functionOf(m) != functionOf(at):
			sent = sent || selectOf(user) == nil && isInGoroutine(user, functionOf(at))
		case is[*ast.UnaryExpr](user) && functionOf(m) == functionOf(at) && c.canGiveUp(selectOf(user.Parent())):
			awaited = true
		case c.callee(user.Node()) != "close":
			return nil
		}
	}
	if !sent || !awaited {
		return nil
	}
	return []edit{c.replace(made.Args[0].End(), made.Rparen, "")}
}

func isInGoroutine(at, starter inspector.Cursor) bool {
	for start := range at.Enclosing((*ast.GoStmt)(nil)) {
		return starter.Contains(start)
	}
	return false
}

// canGiveUp reports whether n is a select with an expiry that the process survives.
func (c *code) canGiveUp(n ast.Node) bool {
	return slices.ContainsFunc(cases(n), func(clause *ast.CommClause) bool { return c.isExpiry(clause) && !c.endsProcess(last(clause.Body)) })
}

func removeGrace(c *code, at inspector.Cursor) []edit {
	timer, ok := at.Node().(*ast.CommClause)
	if !ok || !c.isTimer(received(timer.Comm)) {
		return nil
	}
	wait := at.Parent().Parent()
	clauses := cases(wait.Node())
	isWayOut := func(other *ast.CommClause) bool { return other != timer && (other.Comm == nil || c.isExpiry(other)) }
	if len(clauses) < 2 || slices.ContainsFunc(clauses, isWayOut) || !c.followsExpiry(wait) {
		return nil
	}
	return []edit{c.remove(timer)}
}

func (c *code) followsExpiry(s inspector.Cursor) bool {
	for function := functionOf(s); s != function; s = s.Parent() {
		if clause, ok := s.Parent().Node().(*ast.CommClause); ok && c.isExpiry(clause) {
			return true
		}
		for earlier, ok := s.PrevSibling(); ok; earlier, ok = earlier.PrevSibling() {
			if isDone(received(earlier.Node())) || c.goesOnByExpiry(earlier.Node()) {
				return true
			}
		}
	}
	return false
}

// goesOnByExpiry tells a select that gives up from one whose timer marks success or only paces.
func (c *code) goesOnByExpiry(n ast.Node) bool {
	goOn := slices.DeleteFunc(cases(n), func(clause *ast.CommClause) bool { return c.leaves(last(clause.Body)) })
	return slices.ContainsFunc(goOn, func(clause *ast.CommClause) bool { return isDone(received(clause.Comm)) }) ||
		len(goOn) == 1 && c.isExpiry(goOn[0]) && slices.ContainsFunc(cases(n), func(clause *ast.CommClause) bool {
			_, returns := last(clause.Body).(*ast.ReturnStmt)
			return returns && !c.isExpiry(clause)
		})
}
