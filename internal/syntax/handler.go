package syntax

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/lower"
)

// IsRemoteMethod reports whether the function declared round pos answers the calls of a gRPC service:
// it takes the place of a method of the generated type that its receiver embeds.
func (p Package) IsRemoteMethod(pos token.Pos) bool {
	decl, ok := Enclosing[*ast.FuncDecl](p, pos)
	if !ok || decl.Recv == nil || !decl.Name.IsExported() {
		return false
	}
	receiver := p.Info.TypeOf(decl.Recv.List[0].Type)
	if pointer, ok := receiver.(*types.Pointer); ok {
		receiver = pointer.Elem()
	}
	fields, ok := receiver.Underlying().(*types.Struct)
	if !ok {
		return false
	}
	for field := range fields.Fields() {
		if field.Embedded() && strings.HasPrefix(field.Name(), "Unimplemented") {
			if method, _, _ := types.LookupFieldOrMethod(field.Type(), true, nil, decl.Name.Name); method != nil {
				return true
			}
		}
	}
	return false
}

// IsProcessSignals reports whether an expression, which may be nil, is a channel of signals to the process.
func (p Package) IsProcessSignals(e ast.Expr) bool {
	if e == nil || p.Info.TypeOf(e) == nil {
		return false
	}
	ch, ok := p.Info.TypeOf(e).Underlying().(*types.Chan)
	return ok && lower.TypeName(ch.Elem()) == "os.Signal"
}
