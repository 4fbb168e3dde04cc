package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
)

// A transfer takes something, or gives it back.
type transfer struct {
	of        types.Object // nil if there is no transfer
	back      bool
	semaphore bool
}

func (c *code) transfer(n ast.Node) transfer {
	switch n := n.(type) {
	case *ast.SendStmt:
		return transfer{c.object(n.Chan), false, true}
	case *ast.IncDecStmt:
		if _, isField := n.X.(*ast.SelectorExpr); isField {
			return transfer{c.object(n.X), n.Tok == token.DEC, false}
		}
	case *ast.UnaryExpr:
		if n.Op == token.ARROW {
			return transfer{c.object(n.X), true, true}
		}
	case *ast.CallExpr:
		receiver, name := method(n)
		if strings.HasPrefix(c.callee(n), "sync/atomic.Add") {
			receiver, name = n.Args[0], "Add"
		}
		switch name {
		case "Acquire", "TryAcquire", "Release":
			return transfer{c.object(receiver), name == "Release", true}
		case "Lock", "RLock", "Unlock", "RUnlock", "Done":
			return transfer{c.object(receiver), !strings.HasSuffix(name, "Lock"), false}
		case "Add":
			if strings.Contains(c.callee(n), "sync") && len(n.Args) > 0 {
				return transfer{c.object(receiver), strings.HasPrefix(c.text(n.Args[len(n.Args)-1]), "-"), false}
			}
		}
	}
	return transfer{}
}

// givenBack returns what a statement gives back, at once or deferred, if that is all that it does.
func (c *code) givenBack(s ast.Node) (t transfer) {
	switch s := s.(type) {
	case *ast.ExprStmt:
		t = c.transfer(s.X)
	case *ast.IncDecStmt:
		t = c.transfer(s)
	case *ast.DeferStmt:
		if literal, ok := s.Call.Fun.(*ast.FuncLit); ok && len(literal.Body.List) == 1 {
			return c.givenBack(literal.Body.List[0])
		}
		t = c.transfer(s.Call)
	}
	if !t.back {
		return transfer{}
	}
	return t
}

func (c *code) isTaking(n ast.Node, obj types.Object) bool {
	t := c.transfer(n)
	return t.of == obj && !t.back
}

// takes reports whether a function, its literals aside, takes obj before pos.
func (c *code) takes(function inspector.Cursor, obj types.Object, pos token.Pos) bool {
	return some(function, func(at inspector.Cursor) bool {
		return c.isTaking(at.Node(), obj) && at.Node().Pos() < pos && functionOf(at) == function
	})
}

func removeGiveBack(c *code, at inspector.Cursor) []edit {
	obj := c.givenBack(at.Node()).of
	if obj == nil || is[*ast.DeferStmt](at) || selectOf(at) != nil {
		return nil
	}
	branch, function := at.Parent(), functionOf(at)
	if !is[*ast.CommClause](branch) && !is[*ast.CaseClause](branch) && !is[*ast.IfStmt](branch.Parent()) || !c.takes(function, obj, branch.Node().Pos()) {
		return nil
	}
	handsOff := func(e inspector.Cursor) bool {
		task, ok := c.taskAt(e)
		takesItself := func(s inspector.Cursor) bool { return c.isTaking(s.Node(), obj) }
		return ok && some(task, func(s inspector.Cursor) bool { return c.givenBack(s.Node()).of == obj }) && !some(task, takesItself)
	}
	if some(branch, handsOff) || !some(function, handsOff) {
		return nil
	}
	return []edit{c.remove(at.Node())}
}

// taskAt returns the function that e starts as a goroutine, or hands to other code.
func (c *code) taskAt(e inspector.Cursor) (inspector.Cursor, bool) {
	if !is[ast.Expr](e) {
		return e, false
	}
	switch user := e.Parent().Node().(type) {
	case *ast.CallExpr:
		if user.Fun != e.Node() || is[*ast.GoStmt](e.Parent().Parent()) {
			return c.body(e)
		}
	case *ast.SendStmt, *ast.KeyValueExpr:
		return c.body(e)
	}
	return e, false
}

func moveRelease(c *code, at inspector.Cursor) []edit {
	t := c.givenBack(at.Node())
	if t.of == nil || !t.semaphore || selectOf(at) != nil {
		return nil
	}
	// The release may be part of a larger deferred function.
	work := functionOf(at)
	if is[*ast.DeferStmt](work.Parent().Parent()) && c.givenBack(work.Parent().Parent().Node()).of == nil {
		work = functionOf(work)
	}
	if !is[*ast.FuncLit](work) || at.Parent().Parent() != functionOf(at) {
		return nil
	}
	start, waiter := work.Parent().Parent(), functionOf(work)
	_, launcher := method(work.Parent().Node())
	if !is[*ast.GoStmt](start) && (launcher != "Go" || !is[*ast.ExprStmt](start)) || !c.takes(waiter, t.of, start.Node().Pos()) {
		return nil
	}
	if ch, ok := t.of.Type().Underlying().(*types.Chan); ok && !isToken(ch.Elem()) {
		return nil
	}
	release := c.text(at.Node())
	if deferred, ok := at.Node().(*ast.DeferStmt); ok {
		release = c.text(deferred.Call)
	}
	for later, ok := start.NextSibling(); ok; later, ok = later.NextSibling() {
		if c.canGiveUp(later.Node()) && loopOf(start) == waiter && !within(waiter, t.of.Pos()) {
			release = "defer func() { " + release + " }()"
			break
		}
	}
	return []edit{c.remove(at.Node()), c.replace(start.Node().End(), start.Node().End(), "; "+release)}
}

// isToken reports whether a channel of t could be a semaphore.
func isToken(t types.Type) bool {
	name := t.Underlying().String()
	return name == "struct{}" || name == "bool" || name == "int"
}
