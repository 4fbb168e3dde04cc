package syntax

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// ServesOnlyUnaryCalls reports whether the package registers gRPC services, none of which has a stream,
// and lets no other code register more.
func (p Package) ServesOnlyUnaryCalls() bool {
	registers := false
	for _, file := range p.Files {
		for n := range ast.Preorder(file) {
			call, ok := n.(*ast.CallExpr)
			if !ok || !p.mayRegister(call) {
				continue
			}
			callee := typeutil.StaticCallee(p.Info, call)
			switch service := serviceOf(callee); {
			case service != nil && !hasStream(service):
				registers = true
			case service != nil, callee == nil:
				return false
			case callee.Pkg() != p.Types && callee.Pkg().Path() != models.Reflection:
				return false
			}
		}
	}
	return registers
}

// mayRegister reports whether a call is given a gRPC server, or adds a service to one by its description.
// Within the function that protoc writes for a service, it is the callers that count.
func (p Package) mayRegister(call *ast.CallExpr) bool {
	isServer := func(e ast.Expr) bool {
		t := p.Info.TypeOf(e)
		return t != nil && models.RegistersService(lower.TypeName(t))
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || method.Sel.Name != "RegisterService" || !isServer(method.X) {
		return slices.ContainsFunc(call.Args, isServer)
	}
	decl, ok := Enclosing[*ast.FuncDecl](p, call.Lparen)
	return !ok || serviceOf(p.Info.Defs[decl.Name].(*types.Func)) == nil
}

// serviceOf returns the interface of the service that fn registers, if it has the form that protoc writes; or nil.
func serviceOf(fn *types.Func) *types.Interface {
	if fn == nil {
		return nil
	}
	params := fn.Signature().Params()
	if params.Len() != 2 || !models.RegistersService(lower.TypeName(params.At(0).Type())) {
		return nil
	}
	service, _ := params.At(1).Type().Underlying().(*types.Interface)
	return service
}

// hasStream reports whether a service has a method that gives no reply, or shows none at all.
func hasStream(service *types.Interface) bool {
	for method := range service.Methods() {
		if method.Exported() && method.Signature().Results().Len() != 2 {
			return true
		}
	}
	return service.Empty()
}
