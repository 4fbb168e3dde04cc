package syntax

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// IsLastOfAllCases reports whether the test at pos is the last of a switch that has a case for every constant of its type.
func (p Package) IsLastOfAllCases(pos token.Pos) bool {
	stmt, ok := Enclosing[*ast.SwitchStmt](p, pos)
	if !ok || stmt.Tag == nil {
		return false
	}
	var cases []ast.Expr
	for _, clause := range stmt.Body.List {
		cases = append(cases, clause.(*ast.CaseClause).List...)
	}
	if len(cases) < 2 || pos < cases[len(cases)-1].Pos() || pos >= cases[len(cases)-1].End() {
		return false
	}
	hasCase := func(c constant.Value) bool {
		return slices.ContainsFunc(cases, func(e ast.Expr) bool {
			value := p.Info.Types[e].Value
			return value != nil && constant.Compare(value, token.EQL, c)
		})
	}
	all := p.constantsOf(p.Info.TypeOf(stmt.Tag))
	return len(all) > 0 && !slices.ContainsFunc(all, func(c constant.Value) bool { return !hasCase(c) })
}

// constantsOf returns the constants of one of the package's own integer types.
// A string type has none here, since its values come straight from input as often as not.
func (p Package) constantsOf(t types.Type) (values []constant.Value) {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || named.Obj().Pkg() != p.Types {
		return nil
	}
	scope := p.Types.Scope()
	for _, name := range scope.Names() {
		if c, ok := scope.Lookup(name).(*types.Const); ok && c.Val().Kind() == constant.Int && types.Identical(c.Type(), named) {
			values = append(values, c.Val())
		}
	}
	return values
}
