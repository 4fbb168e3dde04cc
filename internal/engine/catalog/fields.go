package catalog

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// A fieldCall is a call of a field, or of a method of one, whose callee the field's value decides.
type fieldCall struct {
	field  *types.Var
	method string
}

// assigned notes what a private field of interface or function type is given.
// Tests are left out, so that their doubles do not change what is found elsewhere.
func (r *reader) assigned(field *types.Var, value ast.Expr) {
	if field == nil || !field.IsField() || field.Exported() || !isDynamic(field.Type()) || r.InTest {
		return
	}
	name := ""
	if value != nil {
		if r.info.Types[value].IsNil() {
			return
		}
		name = r.implementationOf(value)
	}
	if known, ok := r.filled[field.Origin()]; ok && known != name {
		name = ""
	}
	r.filled[field.Origin()] = name
}

func isDynamic(t types.Type) bool {
	switch t.Underlying().(type) {
	case *types.Interface, *types.Signature:
		return true
	}
	return false
}

// implementationOf returns the name of the concrete type or the function that e is, or "".
func (r *reader) implementationOf(e ast.Expr) string {
	if t := r.info.TypeOf(e); t != nil && !isDynamic(t) {
		return lower.TypeName(t)
	}
	id, _ := e.(*ast.Ident)
	if selector, ok := e.(*ast.SelectorExpr); ok {
		id = selector.Sel
	}
	if fn, ok := r.info.Uses[id].(*types.Func); ok && !isInterfaceMethod(fn) {
		return r.lower.FuncName(fn)
	}
	return ""
}

// fieldOf returns the field that e selects, or nil.
func (r *reader) fieldOf(e ast.Expr) *types.Var {
	if v := r.variableOf(e); v != nil && v.IsField() {
		return v
	}
	return nil
}

// variableOf returns the field or variable that an expression names, or nil.
func (c *Catalog) variableOf(e ast.Expr) *types.Var {
	id, _ := e.(*ast.Ident)
	if selector, ok := e.(*ast.SelectorExpr); ok {
		id = selector.Sel
	}
	if v, ok := c.info.Uses[id].(*types.Var); ok {
		return v.Origin()
	}
	return nil
}

// literal notes what a composite literal puts in its fields and elements.
func (r *reader) literal(lit *ast.CompositeLit) {
	for i, elt := range lit.Elts {
		if pair, ok := elt.(*ast.KeyValueExpr); ok {
			elt = pair.Value
			r.assigned(r.fieldOf(pair.Key), elt)
		} else if fields := structOf(r.info.TypeOf(lit)); fields != nil {
			r.assigned(fields.Field(i), elt)
		}
		r.kept(elt)
	}
}

// resolveFieldCalls completes the survey of f, now that all assignments are known.
func (c *Catalog) resolveFieldCalls(f *Func) {
	r := reader{Catalog: c, Func: f}
	for _, call := range f.fieldCalls {
		if name := c.filled[call.field]; name != "" {
			name = strings.TrimSuffix(name+"."+call.method, ".")
			r.modelled(models.Of(name))
			r.addCallee(c.Lookup(name))
		}
	}
}

// Filling returns the one type or function that the package puts in the named field, or "".
func (c *Catalog) Filling(name string) string {
	field, _ := c.Object(name).(*types.Var)
	return c.filled[field]
}
