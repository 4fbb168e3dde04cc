package syntax

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// maxQuote is the longest code that reads well inside a sentence.
const maxQuote = 40

// Text returns an expression as a message may quote it, or "" if it is too long for that.
func Text(e ast.Expr) string {
	text := types.ExprString(e)
	if len(text) <= maxQuote {
		return text
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.CallExpr:
		return Text(e.Fun)
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}

// Callee returns the name of the function called at pos, or "".
func (p Package) Callee(pos token.Pos) string {
	call := p.Call(pos)
	if call == nil {
		return ""
	}
	if _, isLiteral := ast.Unparen(call.Fun).(*ast.FuncLit); isLiteral {
		return ""
	}
	return Text(call.Fun)
}

// Subject returns what the event at pos acts on, or nil: a channel, a
// variable, or a method's receiver. For a channel that a method or field
// gives, such as ctx.Done() or timer.C, that is its owner.
func (p Package) Subject(pos token.Pos) ast.Expr {
	switch n := p.At(pos).(type) {
	case *ast.SendStmt:
		return n.Chan
	case *ast.RangeStmt:
		return n.X
	case *ast.IncDecStmt:
		return n.X
	case *ast.UnaryExpr:
		return owner(n.X)
	case *ast.IndexExpr:
		return n.X
	case *ast.KeyValueExpr:
		return n.Key
	case *ast.Ident:
		return n
	case *ast.SelectorExpr:
		return n
	}
	return p.receiver(p.Call(pos))
}

func owner(ch ast.Expr) ast.Expr {
	switch ch := ast.Unparen(ch).(type) {
	case *ast.CallExpr:
		if method, ok := ch.Fun.(*ast.SelectorExpr); ok && method.Sel.Name == "Done" {
			return method.X
		}
	case *ast.SelectorExpr:
		if ch.Sel.Name == "C" {
			return ch.X
		}
	}
	return ch
}

// receiver returns the receiver of a method, or else a function's first argument.
func (p Package) receiver(call *ast.CallExpr) ast.Expr {
	if call == nil {
		return nil
	}
	if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && p.Info.Selections[method] != nil {
		return method.X
	}
	if len(call.Args) == 0 {
		return nil
	}
	if address, ok := call.Args[0].(*ast.UnaryExpr); ok && address.Op == token.AND {
		return address.X
	}
	return call.Args[0]
}

// Targets returns what the results of the call at pos are assigned to.
func (p Package) Targets(pos token.Pos) []ast.Expr {
	path := p.Path(pos)
	if len(path) < 2 {
		return nil
	}
	var targets, values []ast.Expr
	switch parent := path[1].(type) {
	case *ast.AssignStmt:
		targets, values = parent.Lhs, parent.Rhs
	case *ast.ValueSpec:
		for _, name := range parent.Names {
			targets = append(targets, name)
		}
		values = parent.Values
	case *ast.KeyValueExpr:
		return []ast.Expr{parent.Key}
	}
	for i, value := range values {
		if value == path[0] && len(values) > 1 {
			return targets[i : i+1]
		}
	}
	return targets
}

// IsBlank reports whether e is the blank identifier.
func IsBlank(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	return ok && id.Name == "_"
}

// IsContext reports whether e has the methods of a context.
func (p Package) IsContext(e ast.Expr) bool {
	t := p.Info.TypeOf(e)
	if t == nil {
		return false
	}
	done, _, _ := types.LookupFieldOrMethod(t, true, nil, "Done")
	deadline, _, _ := types.LookupFieldOrMethod(t, true, nil, "Deadline")
	return done != nil && deadline != nil
}

// IsFunction reports whether the value that a target of an assignment gets is a function.
func (p Package) IsFunction(target ast.Expr) bool {
	t := p.Info.TypeOf(target)
	if assign, ok := p.Path(target.Pos())[1].(*ast.AssignStmt); ok {
		if results, ok := p.Info.TypeOf(assign.Rhs[0]).(*types.Tuple); ok {
			t = results.At(slices.Index(assign.Lhs, target)).Type()
		}
	}
	if t == nil {
		return false
	}
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

// HasResults reports whether the statement at pos is a return that spells out what it returns.
func (p Package) HasResults(pos token.Pos) bool {
	ret, ok := p.At(pos).(*ast.ReturnStmt)
	return ok && len(ret.Results) > 0
}
