package rewrite

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// A capture is a local variable that moved code needs from the function it came from.
type capture struct {
	*types.Var
	typeName  string
	byPointer bool
	mentions  []*ast.Ident
}

type captures []*capture

// captures returns the variables that the code at a node needs, or false if
// it needs something that cannot be named at the top level of the file.
func (f *function) captures(code inspector.Cursor) (all captures, ok bool) {
	inside := func(at inspector.Cursor, obj types.Object) bool {
		return at.Node().Pos() <= obj.Pos() && obj.Pos() < at.Node().End()
	}
	for at := range code.Preorder((*ast.Ident)(nil)) {
		id := at.Node().(*ast.Ident)
		obj := f.Info.Uses[id]
		if obj == nil || !inside(f.decl, obj) || inside(code, obj) || obj.Parent() == nil || obj.Parent() == f.Types.Scope() {
			continue
		}
		v, isVar := obj.(*types.Var)
		if !isVar {
			return nil, false
		}
		i := slices.IndexFunc(all, func(c *capture) bool { return c.Var == v })
		if i < 0 {
			typeName, ok := f.typeName(v.Type())
			if !ok {
				return nil, false
			}
			i, all = len(all), append(all, &capture{Var: v, typeName: typeName, byPointer: !f.canCopy(v)})
		}
		all[i].mentions = append(all[i].mentions, id)
	}
	return all, true
}

// typeName spells a type, and reports whether that means the same at the top level of the file.
func (f *function) typeName(t types.Type) (string, bool) {
	name := types.TypeString(t, func(pkg *types.Package) string {
		if pkg == f.Types {
			return ""
		}
		return pkg.Name()
	})
	meaning, err := types.Eval(f.Fset, f.Types, f.file.Name.Pos(), name)
	return name, err == nil && types.Identical(meaning.Type, t)
}

// canCopy reports whether a copy of v is as good as v.
func (f *function) canCopy(v *types.Var) bool {
	switch v.Type().Underlying().(type) {
	case *types.Struct, *types.Array:
		return false
	}
	hasPointerMethods := types.NewMethodSet(types.NewPointer(v.Type())).Len() > types.NewMethodSet(v.Type()).Len()
	return v.Kind() != types.ResultVar && !hasPointerMethods && !some(f.decl, func(at inspector.Cursor) bool {
		id, ok := at.Node().(*ast.Ident)
		return ok && f.Info.Uses[id] == v && (isAssigned(at) || isAddressed(at))
	})
}

func isAssigned(e inspector.Cursor) bool {
	return slices.Contains([]edge.Kind{edge.AssignStmt_Lhs, edge.IncDecStmt_X, edge.RangeStmt_Key, edge.RangeStmt_Value}, e.ParentEdgeKind())
}

func isAddressed(e inspector.Cursor) bool {
	unary, ok := e.Parent().Node().(*ast.UnaryExpr)
	return ok && unary.Op == token.AND
}

func (c *capture) ifPointer(operator string) string {
	if c.byPointer {
		return operator
	}
	return ""
}

// values returns what the original function passes.
func (all captures) values() string {
	var list []string
	for _, c := range all {
		list = append(list, c.ifPointer("&")+c.Name())
	}
	return strings.Join(list, ", ")
}

// declarations returns the parameters or fields that take the values.
func (all captures) declarations(separator string) string {
	var list []string
	for _, c := range all {
		list = append(list, c.Name()+" "+c.ifPointer("*")+c.typeName)
	}
	return strings.Join(list, separator)
}

// uses returns the edits by which the moved code reaches them.
func (all captures) uses(prefix string) (edits []edit) {
	for _, c := range all {
		for _, id := range c.mentions {
			edits = append(edits, edit{id.Pos(), id.End(), c.ifPointer("(*") + prefix + id.Name + c.ifPointer(")")})
		}
	}
	return edits
}
