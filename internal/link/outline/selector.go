package outline

import (
	"go/ast"
	"go/types"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

func (b *builder) selector(e *ast.SelectorExpr) Ref {
	selection := b.info.Selections[e]
	switch {
	case selection == nil:
		return b.ident(e.Sel)
	case selection.Kind() == types.MethodExpr:
		return b.methodExpr(e, selection.Obj().(*types.Func))
	case selection.Kind() == types.MethodVal:
		v := Value{Op: Method, Class: Function, Name: b.name(b.names.FuncName(selection.Obj().(*types.Func)))}
		v.Base, v.Flags = b.receiver(e, selection)
		return b.add(v)
	}
	base := b.expr(e.X)
	name, t := lastField(selection.Recv(), selection.Index())
	switch {
	case b.classOf(e.X) == Context && b.class(t) == Context, models.IsTimerChannel(name):
		return base
	case b.classOf(e.X) == Router && b.class(t) == Router:
		return base
	case b.Values[base].Class == Policy && len(selection.Index()) == 1 && b.isOfPolicy(t):
		return b.add(Value{Op: Load, Class: b.class(t), Name: b.name(name), Args: []Ref{base}})
	case b.classOf(e.X) == Client && b.isKept(t):
		return b.add(Value{Op: Load, Class: b.class(t), Name: b.name(name), Base: base})
	}
	return b.load(name, b.class(t))
}

// methodExpr outlines T.M as a literal that takes the receiver first, and calls the method.
func (b *builder) methodExpr(e *ast.SelectorExpr, method *types.Func) Ref {
	sig := b.info.TypeOf(e).(*types.Signature)
	mark := len(b.trail)
	index := b.function(Func{Name: b.Funcs[b.fn].Name, At: b.place(e)}, sig, func() {
		call := Value{Op: Call, Name: b.name(b.names.FuncName(method)), Base: b.values[sig.Params().At(0)], Held: b.held, At: b.place(e)}
		if types.IsInterface(sig.Params().At(0).Type()) {
			call.Flags, call.Int = Invoke, int64(b.name(lower.TypeName(sig.Params().At(0).Type())))
		}
		for i := 1; i < sig.Params().Len(); i++ {
			call.Args = append(call.Args, b.values[sig.Params().At(i)])
		}
		if sig.Results().Len() > 0 {
			call.Class = b.class(sig.Results().At(0).Type())
		}
		ref := b.add(call)
		for i := range b.returned {
			b.returned[i] = []Ref{b.result(ref, i, sig.Results().At(i).Type())}
		}
	})
	b.undo(mark)
	return b.add(Value{Op: Closure, Class: Function, Int: int64(index)})
}

// result returns the ith result of a call, which has the type t.
func (b *builder) result(call Ref, i int, t types.Type) Ref {
	if i == 0 {
		return call
	}
	if class := b.class(t); call != 0 && class != Untracked {
		return b.add(Value{Op: Result, Class: class, Base: call, Int: int64(i)})
	}
	return 0
}

// receiver returns what a method is called on, which may be an embedded field.
func (b *builder) receiver(e *ast.SelectorExpr, selection *types.Selection) (Ref, Flags) {
	value, t := b.expr(e.X), selection.Recv()
	if path := selection.Index(); len(path) > 1 && !types.IsInterface(t) && b.class(t) != Router {
		var name string
		name, t = lastField(t, path[:len(path)-1])
		value = b.load(name, b.class(t))
	}
	if t != nil && types.IsInterface(t) {
		return value, Invoke
	}
	if name := lower.TypeName(t); b.keepsSelf(t) && !models.InStandardLibrary(models.PackageOf(name)) {
		b.store(Self(name), 0, value, nil)
	}
	return value, 0
}
