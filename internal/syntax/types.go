package syntax

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// ReceivesSignal reports whether the receive at pos is not known to be from a channel that carries data.
func (p Package) ReceivesSignal(pos token.Pos) bool {
	receive, ok := p.At(pos).(*ast.UnaryExpr)
	if !ok {
		return true
	}
	switch elem := p.Info.TypeOf(receive).Underlying().(type) {
	case *types.Struct:
		return elem.NumFields() == 0
	case *types.Interface:
		return elem.Empty()
	case *types.Basic:
		return elem.Info()&(types.IsBoolean|types.IsInteger) != 0
	}
	return false
}

// ReceivesFromDoneType reports whether the receive at pos is from a <-chan struct{}.
func (p Package) ReceivesFromDoneType(pos token.Pos) bool {
	receive, ok := p.At(pos).(*ast.UnaryExpr)
	return ok && types.Identical(p.Info.TypeOf(receive.X).Underlying(), types.NewChan(types.RecvOnly, types.NewStruct(nil, nil)))
}

// StaticCallee returns the function or method that the call at pos names, or nil.
func (p Package) StaticCallee(pos token.Pos) *types.Func {
	if call := p.Call(pos); call != nil {
		return typeutil.StaticCallee(p.Info, call)
	}
	return nil
}

// ReceiverType returns the type of what the call at pos is a method of, or nil.
func (p Package) ReceiverType(pos token.Pos) types.Type {
	if call := p.Call(pos); call != nil {
		if method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && p.Info.Selections[method] != nil {
			return p.Info.TypeOf(method.X)
		}
	}
	return nil
}

// InCommand reports whether the innermost function round pos takes the command of a command-line framework.
func (p Package) InCommand(pos token.Pos) bool {
	for _, n := range p.Path(pos) {
		var fn *ast.FuncType
		switch n := n.(type) {
		case *ast.FuncDecl:
			fn = n.Type
		case *ast.FuncLit:
			fn = n.Type
		default:
			continue
		}
		return slices.ContainsFunc(fn.Params.List, func(param *ast.Field) bool { return models.IsCommand(lower.TypeName(p.Info.TypeOf(param.Type))) })
	}
	return false
}

// LacksMethods reports whether a type, of the package or of one that it imports, is known to have none of the methods.
func (p Package) LacksMethods(typeName string, methods ...string) bool {
	for _, pkg := range append(slices.Clip(p.Types.Imports()), p.Types) {
		if obj := pkg.Scope().Lookup(models.Member(typeName)); obj != nil && lower.TypeName(obj.Type()) == typeName {
			return !slices.ContainsFunc(methods, func(name string) bool {
				method, _, _ := types.LookupFieldOrMethod(obj.Type(), true, pkg, name)
				return method != nil
			})
		}
	}
	return false
}

// Texts returns the constant strings that go into the call at pos.
func (p Package) Texts(pos token.Pos) (texts []string) {
	if call := p.Call(pos); call != nil {
		for n := range ast.Preorder(call) {
			if e, ok := n.(ast.Expr); ok {
				if value := p.Info.Types[e].Value; value != nil && value.Kind() == constant.String {
					texts = append(texts, constant.StringVal(value))
				}
			}
		}
	}
	return texts
}

// LeadingTexts returns the constant strings with which the arguments of the call at pos start, after any context.
func (p Package) LeadingTexts(pos token.Pos) (texts []string) {
	call := p.Call(pos)
	if call == nil {
		return nil
	}
	for _, arg := range call.Args {
		if value := p.Info.Types[arg].Value; value != nil && value.Kind() == constant.String {
			texts = append(texts, constant.StringVal(value))
		} else if !p.IsContext(arg) {
			break
		}
	}
	return texts
}

// FirstText returns the first argument of the call at pos, after any context, if that is a constant string
// or a local variable that is only ever given one. Otherwise it returns "".
func (p Package) FirstText(pos token.Pos) string {
	call := p.Call(pos)
	if call == nil {
		return ""
	}
	first := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return !p.IsContext(arg) })
	if first < 0 {
		return ""
	}
	text := call.Args[first]
	if id, ok := text.(*ast.Ident); ok {
		text = p.soleValue(id)
	}
	if value := p.Info.Types[text].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}

// soleValue returns what a local variable is declared with by :=, if it is never given anything else; or else id.
func (p Package) soleValue(id *ast.Ident) ast.Expr {
	v, ok := p.Info.Uses[id].(*types.Var)
	if !ok || v.Kind() != types.LocalVar {
		return id
	}
	declaration, ok := p.Statement(v.Pos()).(*ast.AssignStmt)
	isOther := func(change ast.Node) bool { return change != declaration }
	if !ok || len(declaration.Lhs) != 1 || slices.ContainsFunc(p.Assignments(id), isOther) {
		return id
	}
	return declaration.Rhs[0]
}
