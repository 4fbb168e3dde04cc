package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"
)

// object returns the variable, field or function that an expression names, or nil.
func (c *code) object(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return c.object(e.Sel)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			return c.object(e.X)
		}
	case *ast.Ident:
		switch obj := c.Info.ObjectOf(e).(type) {
		case *types.Var:
			return obj.Origin()
		case *types.Func:
			return obj.Origin()
		}
	}
	return nil
}

// callee returns the full name of the function or builtin that n calls, or "".
func (c *code) callee(n ast.Node) string {
	if call, ok := n.(*ast.CallExpr); ok {
		switch callee := typeutil.Callee(c.Info, call).(type) {
		case *types.Func:
			return callee.FullName()
		case *types.Builtin:
			return callee.Name()
		}
	}
	return ""
}

// body returns the function literal, or the package's own function, that e stands for.
func (c *code) body(e inspector.Cursor) (inspector.Cursor, bool) {
	if is[*ast.FuncLit](e) {
		return e, true
	}
	if mentions := c.mentions[c.object(e.Node().(ast.Expr))]; len(mentions) > 0 {
		if i := slices.IndexFunc(mentions, func(m inspector.Cursor) bool { return is[*ast.FuncDecl](m.Parent()) }); i >= 0 {
			return mentions[i].Parent(), true
		}
		if assign, ok := mentions[0].Parent().Node().(*ast.AssignStmt); ok && len(assign.Rhs) == 1 {
			value := mentions[0].Parent().Child(assign.Rhs[0])
			return value, is[*ast.FuncLit](value)
		}
	}
	return e, false
}

// received returns the channel from which a statement receives, or nil.
func received(s ast.Node) ast.Expr {
	var e ast.Expr
	switch s := s.(type) {
	case *ast.ExprStmt:
		e = s.X
	case *ast.AssignStmt:
		e = s.Rhs[0]
	}
	if receive, ok := ast.Unparen(e).(*ast.UnaryExpr); ok && receive.Op == token.ARROW {
		return receive.X
	}
	return nil
}

// method splits a call of a method into its receiver and its name.
func method(n ast.Node) (receiver ast.Expr, name string) {
	if call, ok := n.(*ast.CallExpr); ok {
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
			return selector.X, selector.Sel.Name
		}
	}
	return nil, ""
}

func isDone(ch ast.Expr) bool {
	_, name := method(ch)
	return name == "Done"
}

func (c *code) isTimer(ch ast.Expr) bool {
	return ch != nil && strings.HasSuffix(c.Info.TypeOf(ch).Underlying().String(), "chan time.Time")
}

func (c *code) isExpiry(clause *ast.CommClause) bool {
	ch := received(clause.Comm)
	return isDone(ch) || c.isTimer(ch)
}

// cases returns the cases of a select, and none for another node.
func cases(n ast.Node) (clauses []*ast.CommClause) {
	if s, ok := n.(*ast.SelectStmt); ok {
		for _, clause := range s.Body.List {
			clauses = append(clauses, clause.(*ast.CommClause))
		}
	}
	return clauses
}

// selectOf returns the select of which s is a case's send or receive, or nil.
func selectOf(s inspector.Cursor) ast.Node {
	if clause, ok := s.Parent().Node().(*ast.CommClause); ok && clause.Comm == s.Node() {
		return s.Parent().Parent().Parent().Node()
	}
	return nil
}

func last(body []ast.Stmt) ast.Stmt {
	if len(body) == 0 {
		return nil
	}
	return body[len(body)-1]
}

// endsProcess reports whether s panics or exits.
func (c *code) endsProcess(s ast.Node) bool {
	call, ok := s.(*ast.ExprStmt)
	if !ok {
		return false
	}
	name := c.callee(call.X)
	return name == "panic" || name == "os.Exit" || strings.Contains(name, ".Fatal") && !strings.Contains(name, "testing.")
}

// leaves reports whether control does not go on from s to what follows its block.
func (c *code) leaves(s ast.Node) bool {
	switch s := s.(type) {
	case *ast.ReturnStmt:
		return true
	case *ast.BranchStmt:
		return s.Tok != token.BREAK || s.Label != nil
	case *ast.ExprStmt:
		_, name := method(s.X)
		return c.endsProcess(s) || strings.HasPrefix(name, "Fatal") || strings.HasPrefix(name, "Skip") || name == "FailNow"
	}
	return false
}

func is[N ast.Node](at inspector.Cursor) bool {
	_, ok := at.Node().(N)
	return ok
}

// nearest returns the innermost node round at that is a function or of one of the given types.
func nearest(at inspector.Cursor, others ...ast.Node) inspector.Cursor {
	for outer := range at.Parent().Enclosing(append(others, (*ast.FuncLit)(nil), (*ast.FuncDecl)(nil), (*ast.File)(nil))...) {
		return outer
	}
	return at
}

func functionOf(at inspector.Cursor) inspector.Cursor { return nearest(at) }

// loopOf returns the innermost loop round at, or else its function.
func loopOf(at inspector.Cursor) inspector.Cursor {
	return nearest(at, (*ast.ForStmt)(nil), (*ast.RangeStmt)(nil))
}

func within(outer inspector.Cursor, pos token.Pos) bool {
	return outer.Node().Pos() <= pos && pos < outer.Node().End()
}

// use returns the node that does something with the variable or field that id names.
func use(id inspector.Cursor) inspector.Cursor {
	if selector, ok := id.Parent().Node().(*ast.SelectorExpr); ok && selector.Sel == id.Node() {
		return id.Parent().Parent()
	}
	return id.Parent()
}

func some(under inspector.Cursor, test func(inspector.Cursor) bool) bool {
	for at := range under.Preorder() {
		if test(at) {
			return true
		}
	}
	return false
}
