package syntax

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"
)

// PossibleTexts returns constant strings that an argument of the call at pos can be.
// It follows what a function puts in its variables and fields, and what the package's functions return.
func (p Package) PossibleTexts(pos token.Pos, arg int) (texts []string) {
	call := p.Call(pos)
	if call == nil || arg >= len(call.Args) {
		return nil
	}
	seen := map[ast.Expr]bool{}
	for queue := []ast.Expr{call.Args[arg]}; len(queue) > 0; queue = queue[1:] {
		e := ast.Unparen(queue[0])
		if value := p.Info.Types[e].Value; value != nil && value.Kind() == constant.String {
			texts = append(texts, constant.StringVal(value))
		} else if !seen[e] {
			seen[e], queue = true, append(queue, p.sources(e)...)
		}
	}
	return texts
}

// sources returns the expressions from which e may have its value.
func (p Package) sources(e ast.Expr) []ast.Expr {
	if call, ok := e.(*ast.CallExpr); ok {
		return p.returned(call, 0)
	}
	variable := p.variable(e)
	if variable == nil {
		return nil
	}
	var sources []ast.Expr
	for n := range ast.Preorder(p.declaration(e.Pos())) {
		targets, values := Sides(n)
		if field, ok := n.(*ast.KeyValueExpr); ok {
			targets, values = []ast.Expr{field.Key}, []ast.Expr{field.Value}
		}
		for i, target := range targets {
			switch {
			case p.variable(target) != variable || len(values) == 0:
			case len(values) == len(targets):
				sources = append(sources, values[i])
			default:
				sources = append(sources, p.returned(values[0], i)...)
			}
		}
	}
	return sources
}

// variable returns the variable or field that e names, or nil.
func (p Package) variable(e ast.Expr) *types.Var {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		e = selector.Sel
	}
	id, _ := e.(*ast.Ident)
	variable, _ := p.Info.ObjectOf(id).(*types.Var)
	return variable
}

// returned returns the expressions for one result of a call, if e is a call of one of the package's functions.
func (p Package) returned(e ast.Expr, result int) (values []ast.Expr) {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return nil
	}
	callee := typeutil.StaticCallee(p.Info, call)
	if callee == nil || callee.Pkg() != p.Types || p.File(callee.Pos()) == nil {
		return nil
	}
	ast.Inspect(p.declaration(callee.Pos()), func(n ast.Node) bool {
		if ret, ok := n.(*ast.ReturnStmt); ok && result < len(ret.Results) {
			values = append(values, ret.Results[result])
		}
		_, isLiteral := n.(*ast.FuncLit)
		return !isLiteral
	})
	return values
}
