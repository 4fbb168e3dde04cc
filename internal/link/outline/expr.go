package outline

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// list returns the values of some expressions, or of the one among them that gives several, as the wanted types.
func (b *builder) list(sources []ast.Expr, wanted []types.Type) []Ref {
	values := make([]Ref, len(wanted))
	if len(sources) == len(wanted) {
		for i, source := range sources {
			values[i] = b.as(source, wanted[i])
		}
		return values
	}
	first := b.expr(sources[0])
	results, _ := b.info.TypeOf(sources[0]).(*types.Tuple)
	_, isCall := ast.Unparen(sources[0]).(*ast.CallExpr)
	for i := range min(len(values), results.Len()) {
		if i > 0 && !isCall {
			break // whether there was a value
		}
		t := results.At(i).Type()
		value := b.result(first, i, t)
		values[i] = b.box(value, t, wanted[i])
	}
	return values
}

// as returns the value of e as the wanted type, which may be nil.
func (b *builder) as(e ast.Expr, wanted types.Type) Ref {
	return b.box(b.expr(e), b.info.TypeOf(e), wanted)
}

// box notes the concrete type of a value that goes into an interface.
func (b *builder) box(value Ref, t, wanted types.Type) Ref {
	if t == nil || wanted == nil || !types.IsInterface(wanted) || types.IsInterface(t) || b.class(wanted) != Interface {
		return value
	}
	if !hasMethods(t) {
		if class := b.class(t); class == Function || b.Values[value].Op == Nil {
			return value
		}
		return 0
	}
	name := lower.TypeName(t)
	if b.keepsSelf(t) && !models.InStandardLibrary(models.PackageOf(name)) {
		b.store(Self(name), 0, value, nil)
	}
	if class := b.class(t); class != Function && class != Client && class < Router {
		value = 0
	}
	return b.add(Value{Op: Box, Class: Interface, Name: b.name(name), Int: int64(b.name(lower.TypeName(wanted))), Base: value})
}

// expr notes what an expression does, and returns its value.
func (b *builder) expr(e ast.Expr) Ref {
	if e == nil {
		return 0
	}
	switch known := b.info.Types[e]; {
	case known.Value != nil:
		return b.number(e, known)
	case known.IsNil():
		return b.share(shareKey{op: Nil})
	case known.IsType():
		return 0
	}
	switch e := e.(type) {
	case *ast.Ident:
		return b.ident(e)
	case *ast.SelectorExpr:
		return b.selector(e)
	case *ast.CallExpr:
		return b.call(e, 0)
	case *ast.FuncLit:
		return b.literal(e)
	case *ast.CompositeLit:
		return b.composite(e)
	case *ast.UnaryExpr:
		return b.unary(e)
	case *ast.BinaryExpr:
		return b.binary(e)
	case *ast.ParenExpr:
		return b.expr(e.X)
	case *ast.StarExpr:
		return b.expr(e.X)
	case *ast.SliceExpr:
		return b.expr(e.X)
	case *ast.IndexListExpr:
		return b.expr(e.X)
	case *ast.IndexExpr:
		b.expr(e.Index)
		return b.expr(e.X)
	case *ast.TypeAssertExpr:
		value := b.expr(e.X)
		b.noteAsserted(value, e.Type)
		return b.sameClass(value, e)
	}
	return 0
}

// noteAsserted notes that an error is asked whether it is of a type that can tell a timeout, such as net.Error.
func (b *builder) noteAsserted(err Ref, asked ast.Expr) {
	if err == 0 || b.Values[err].Class != Error {
		return
	}
	if types.NewMethodSet(b.info.TypeOf(asked)).Lookup(nil, "Timeout") != nil {
		b.Values[err].Flags |= Classified
	}
}

// sameClass returns a value that has been converted to the type of e, if the link can still follow it.
func (b *builder) sameClass(value Ref, e ast.Expr) Ref {
	t := b.info.TypeOf(e)
	if pair, ok := t.(*types.Tuple); ok {
		t = pair.At(0).Type()
	}
	had, has := b.Values[value].Class, b.class(t)
	if had == has || had == Interface && has == Function {
		return value
	}
	return 0
}

func (b *builder) ident(id *ast.Ident) Ref {
	switch obj := b.info.Uses[id].(type) {
	case *types.Func:
		return b.share(shareKey{op: FuncRef, class: Function, name: b.names.FuncName(obj)})
	case *types.Var:
		if obj.Kind() == types.PackageVar {
			return b.load(b.names.GlobalName(obj), b.class(obj.Type()))
		}
		return b.values[obj]
	}
	return 0
}

func (b *builder) literal(lit *ast.FuncLit) Ref {
	sig := b.info.TypeOf(lit).(*types.Signature)
	mark := len(b.trail)
	f := Func{Name: b.Funcs[b.fn].Name, Role: roleOf(sig), At: b.keyword(lit.Pos(), token.FUNC)}
	index := b.function(f, sig, func() { b.block(lit.Body.List) })
	b.join([][]binding{b.undo(mark), nil})
	return b.add(Value{Op: Closure, Class: Function, Int: int64(index)})
}

func (b *builder) unary(e *ast.UnaryExpr) Ref {
	value := b.expr(e.X)
	switch e.Op {
	case token.ARROW:
		b.wait(b.place(e), []Ref{value})
		b.nameChannels(e.X)
		b.aftermath = b.aftermath || b.isDone(value)
		return b.sameClass(value, e)
	case token.AND:
		if _, isLiteral := e.X.(*ast.CompositeLit); !isLiteral && b.classOf(e.X) == Amount {
			b.assign(e.X, 0) // whoever gets the address may set it
		}
		return value
	}
	return 0
}

func (b *builder) binary(e *ast.BinaryExpr) Ref {
	x := b.expr(e.X)
	if e.Op == token.LOR || e.Op == token.LAND {
		if failed, succeeded := b.testsError(e.X); failed && e.Op == token.LOR || succeeded && e.Op == token.LAND {
			b.settle(false) // the right side runs only if the left has not failed
		}
	}
	y := b.expr(e.Y)
	if e.Op == token.EQL || e.Op == token.NEQ {
		b.test(e, x, e.Y)
		b.test(e, y, e.X)
	}
	if b.classOf(e) != Amount {
		return 0
	}
	return b.arith(int64(e.Op), x, y)
}

// test notes the comparison of an error with one that stands for a context's end.
func (b *builder) test(at ast.Node, err Ref, other ast.Expr) {
	if name := b.sentinel(other); name != "" && err != 0 {
		b.add(Value{Op: Test, Name: b.name(name), Base: err, At: b.place(at)})
	}
}

func (b *builder) sentinel(e ast.Expr) string {
	selector, ok := ast.Unparen(e).(*ast.SelectorExpr)
	if !ok {
		return ""
	}
	variable, ok := b.info.Uses[selector.Sel].(*types.Var)
	if !ok || variable.Kind() != types.PackageVar {
		return ""
	}
	if name := b.names.GlobalName(variable); name == models.Canceled || name == models.DeadlineExceeded {
		return name
	}
	return ""
}

// wait notes a wait that a context or a timer is part of.
func (b *builder) wait(at Place, cases []Ref) {
	for i, ref := range cases {
		if b.Values[ref].Op != Call {
			cases[i] = 0
		}
	}
	v := Value{Op: Wait, Args: cases, Held: b.held, At: at}
	if b.aftermath {
		v.Flags = Aftermath
	}
	b.add(v)
}

func (b *builder) isDone(ref Ref) bool {
	return b.Values[ref].Op == Call && models.Of(b.Names[b.Values[ref].Name]).Effect == models.Done
}

// text returns the value of a constant string, or "".
func (b *builder) text(e ast.Expr) string {
	if value := b.info.Types[e].Value; value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	return ""
}
