package rewrite

import (
	"fmt"
	"go/ast"
	"go/types"
)

// renameLocals gives every local variable, parameter and label a name that says nothing.
// Equal names stay equal, so shadowing is kept.
func renameLocals(f *function) {
	names := map[string]string{}
	for at := range f.decl.Preorder((*ast.Ident)(nil)) {
		id := at.Node().(*ast.Ident)
		if id.Name == "_" || !f.isLocal(id) {
			continue
		}
		if names[id.Name] == "" {
			names[id.Name] = fmt.Sprintf("%c%d_", 'a'+f.random.IntN(26), len(names))
		}
		f.replace(id.Pos(), id.End(), names[id.Name])
	}
}

func (f *function) isLocal(id *ast.Ident) bool {
	switch obj := f.Info.ObjectOf(id).(type) {
	case *types.Var:
		return obj.Kind() != types.FieldVar && obj.Kind() != types.PackageVar
	case *types.Label, nil: // the variable of a type switch has no object
		return true
	}
	return false
}
