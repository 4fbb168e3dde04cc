package outline

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

func (b *builder) valueSpec(spec *ast.ValueSpec) {
	var targets []ast.Expr
	for _, name := range spec.Names {
		if variable, ok := b.info.Defs[name].(*types.Var); ok && len(spec.Values) == 0 {
			b.declare(variable)
		}
		targets = append(targets, name)
	}
	if len(spec.Values) > 0 {
		b.assignAll(targets, spec.Values)
	}
}

func (b *builder) assignment(stmt *ast.AssignStmt) {
	if stmt.Tok == token.ASSIGN || stmt.Tok == token.DEFINE {
		b.assignAll(stmt.Lhs, stmt.Rhs)
		return
	}
	op := stmt.Tok - token.ADD_ASSIGN + token.ADD
	if value := b.arith(int64(op), b.expr(stmt.Lhs[0]), b.expr(stmt.Rhs[0])); b.classOf(stmt.Lhs[0]) == Amount {
		b.assign(stmt.Lhs[0], value)
	}
}

func (b *builder) assignAll(targets, sources []ast.Expr) {
	wanted := make([]types.Type, len(targets))
	for i, target := range targets {
		wanted[i] = b.info.TypeOf(target)
	}
	for i, value := range b.list(sources, wanted) {
		if value == 0 && len(sources) == len(targets) {
			value = b.pathIn(sources[i])
		}
		b.assign(targets[i], value)
	}
}

// assign notes that target, a variable, field or element, gets a value.
func (b *builder) assign(target ast.Expr, value Ref) {
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		if variable, ok := b.info.ObjectOf(target).(*types.Var); ok && target.Name != "_" {
			b.assignVariable(variable, value, target)
		}
	case *ast.SelectorExpr:
		b.assignSelector(target, value)
	case *ast.StarExpr:
		b.assign(target.X, value)
	case *ast.IndexExpr:
		b.expr(target.Index)
		b.addTo(target.X, value)
	}
}

// addTo notes that a collection or channel gets an element.
func (b *builder) addTo(collection ast.Expr, value Ref) {
	if class, old := b.classOf(collection), b.expr(collection); class != Untracked {
		b.assign(collection, b.either(class, old, value))
	}
}

func (b *builder) assignVariable(variable *types.Var, value Ref, at ast.Node) {
	if variable.Kind() == types.PackageVar {
		if b.isKept(variable.Type()) {
			b.store(b.names.GlobalName(variable), 0, value, at)
		}
		return
	}
	if old := &b.Values[b.values[variable]]; old.Flags&Declared != 0 && b.Values[value].Op == Closure {
		old.Args = append(old.Args, value)
	}
	if _, known := b.values[variable]; known || value != 0 || b.class(variable.Type()) != Untracked {
		b.set(variable, value)
	}
	if b.isContext(variable.Type()) && !b.isRootless(value) {
		b.held = value
	}
}

func (b *builder) assignSelector(target *ast.SelectorExpr, value Ref) {
	selection := b.info.Selections[target]
	if selection == nil {
		b.assign(target.Sel, value)
		return
	}
	if b.classOf(target.X) == Context && b.classOf(target) == Context {
		b.assign(target.X, value) // a framework's context gets another request
		return
	}
	name, t := lastField(selection.Recv(), selection.Index())
	base := b.expr(target.X)
	if b.classOf(target.X) != Client {
		base = 0
	}
	if b.isKept(t) || name == models.GinFallback {
		b.store(name, base, value, target)
	}
}

// isKept reports whether the link follows values of a type through fields and package variables.
func (b *builder) isKept(t types.Type) bool {
	class := b.class(t)
	return class != Untracked && class != Error
}

func (b *builder) store(name string, base, value Ref, at ast.Node) {
	if value == 0 && base == 0 { // one such store says it all
		b.share(shareKey{op: Store, name: name})
		return
	}
	v := Value{Op: Store, Name: b.name(name), Base: base, Args: []Ref{value}}
	if class := b.Values[value].Class; at != nil && (base != 0 || class == Context) {
		v.At = b.place(at)
	}
	b.add(v)
}

func (b *builder) load(name string, class Class) Ref {
	if class == Untracked || class == Error {
		return 0
	}
	return b.share(shareKey{op: Load, class: class, name: name})
}

// isRootless reports whether a context is Background, or is cut loose, with at most values and a cancel function added.
func (b *builder) isRootless(ctx Ref) bool {
	v := b.Values[ctx]
	switch model := models.Of(b.Names[v.Name]); {
	case model.Effect == models.Background, model.Effect == models.Detach:
		return true
	case model.Effect == models.Annotate, model.Effect == models.Derive && !model.Has(models.Timed|models.Signals):
		return len(v.Args) > 0 && b.isRootless(v.Args[0])
	}
	return v.Op == Nil
}

func (b *builder) composite(lit *ast.CompositeLit) Ref {
	t := b.info.TypeOf(lit)
	if t == nil {
		return 0
	}
	if structOf(t) != nil {
		return b.structLiteral(lit, t)
	}
	var elements []Ref
	for _, elt := range lit.Elts {
		if pair, ok := elt.(*ast.KeyValueExpr); ok {
			elt = pair.Value
		}
		elements = append(elements, b.as(elt, elemOf(t)))
	}
	return b.either(b.class(t), elements...)
}

func (b *builder) structLiteral(lit *ast.CompositeLit, t types.Type) (object Ref) {
	if b.class(t) == Client {
		object = b.add(Value{Op: Object, Class: Client, Name: b.name(lower.TypeName(t)), At: b.placeAt(lit.Pos(), lit.Lbrace)})
		if lower.TypeName(t) == models.HTTPServer && b.isExplained(lit, waivesServerLimits) {
			b.Values[object].Flags |= Explained
		}
	}
	var stores []Ref
	for i, elt := range lit.Elts {
		field, source := structOf(t).Field(i), elt
		if pair, ok := elt.(*ast.KeyValueExpr); ok {
			field, source = b.info.Uses[pair.Key.(*ast.Ident)].(*types.Var), pair.Value
		}
		if object != 0 && models.PlacesServer(fieldName(t, field)) && b.isPrivate(source) {
			b.Values[object].Flags |= Local
		}
		if value := b.as(source, field.Type()); b.isKept(field.Type()) {
			b.store(fieldName(t, field), object, value, elt)
			if value != 0 && b.isOfPolicy(field.Type()) {
				stores = append(stores, Ref(len(b.Values)-1))
			}
			b.nameCommand(lit, t, field, value)
		}
	}
	return cmp.Or(object, b.policyLiteral(t, stores))
}
