package catalog

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A fieldCall is a call of a field or variable, or of a method of one, whose callee its value decides.
type fieldCall struct {
	field  *types.Var
	method string
}

// initialised notes what package variables start with.
func (r *reader) initialised(init *types.Initializer) {
	for _, v := range init.Lhs {
		if len(init.Lhs) == 1 {
			r.assigned(v, init.Rhs)
		} else {
			r.assigned(v, nil)
		}
	}
}

// declared notes what local variables start with.
func (r *reader) declared(spec *ast.ValueSpec) {
	for i, name := range spec.Names {
		switch v := r.variableOf(name); {
		case len(spec.Values) == len(spec.Names):
			r.assigned(v, spec.Values[i])
		case len(spec.Values) > 0 || v != nil && !isDynamic(v.Type()):
			r.assigned(v, nil)
		}
	}
}

// canFill reports whether the package alone decides which implementation v holds.
func (c *Catalog) canFill(v *types.Var) bool {
	switch v.Kind() {
	case types.FieldVar, types.PackageVar:
		return !v.Exported() && isDynamic(v.Type())
	case types.LocalVar:
		return c.lower.ClassOf(v.Type()) == sketch.Interface
	}
	return false
}

// assigned notes what a field or variable is given: nil stands for a value that is not known.
// Tests are left out, so that their doubles do not change what is found elsewhere.
func (r *reader) assigned(field *types.Var, value ast.Expr) {
	if field == nil {
		return
	}
	if field.Kind() == types.LocalVar && isLogEntry(field.Type()) {
		r.entries[field] = append(r.entries[field], value)
	}
	if r.InTest || !r.canFill(field) {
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
	var id *ast.Ident
	switch e := ast.Unparen(e).(type) {
	case *ast.CallExpr:
		if r.info.Types[e.Fun].IsType() && types.IsInterface(r.info.TypeOf(e)) {
			return r.implementationOf(e.Args[0])
		}
	case *ast.SelectorExpr:
		if !r.info.Types[e.X].IsType() { // a method expression takes its receiver as an argument
			id = e.Sel
		}
	case *ast.Ident:
		id = e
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
	id := nameIn(e)
	if id == nil {
		return nil
	}
	if v, ok := c.info.ObjectOf(id).(*types.Var); ok {
		return v.Origin()
	}
	return nil
}

// nameIn returns the identifier that e is or selects, or nil.
func nameIn(e ast.Expr) *ast.Ident {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e
	case *ast.SelectorExpr:
		return e.Sel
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
		r.reach(c.fillingOf(call.field), call.method)
	}
}

// reach notes a call of a function, or of a method of a type, that a value was found to be.
func (r *reader) reach(implementation, method string) {
	if implementation == "" {
		return
	}
	name := strings.TrimSuffix(implementation+"."+method, ".")
	r.modelled(models.Of(name))
	r.addCallee(r.Lookup(name))
}

// Filling returns the one type or function that the package puts in the named field or package variable, or "".
func (c *Catalog) Filling(name string) string {
	v, _ := c.Object(name).(*types.Var)
	return c.fillingOf(v)
}

func (c *Catalog) fillingOf(v *types.Var) string {
	if name := c.filled[v]; name != "" && !c.assignedElsewhere(v) {
		return name
	}
	return ""
}
