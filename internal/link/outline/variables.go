package outline

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/lower"
)

// variables holds what each local variable is at the point that the walk has reached.
type variables struct {
	values map[*types.Var]Ref
	trail  []binding // what each assignment replaced, so that a branch can be undone
}

type binding struct {
	variable *types.Var
	value    Ref
	isNew    bool
}

func (v *variables) set(variable *types.Var, value Ref) {
	old, known := v.values[variable]
	v.trail = append(v.trail, binding{variable, old, !known})
	v.values[variable] = value
}

// undo takes back the assignments since mark. It returns the last value that each older variable got.
func (v *variables) undo(mark int) (last []binding) {
	seen := map[*types.Var]bool{}
	for _, old := range v.trail[mark:] {
		if !seen[old.variable] && !old.isNew {
			last = append(last, binding{variable: old.variable, value: v.values[old.variable]})
		}
		seen[old.variable] = true
	}
	for _, old := range slices.Backward(v.trail[mark:]) {
		if v.values[old.variable] = old.value; old.isNew {
			delete(v.values, old.variable)
		}
	}
	v.trail = v.trail[:mark]
	return last
}

// declare gives a variable its zero value.
func (b *builder) declare(variable *types.Var) {
	switch b.class(variable.Type()) {
	case Untracked:
	case Amount:
		b.set(variable, b.share(shareKey{op: Number, class: Amount}))
	case Function: // a literal may call itself through the variable, before that is set
		b.set(variable, b.add(Value{Op: Either, Class: Function, Flags: Declared}))
	case Client:
		b.set(variable, b.zeroClient(variable))
	default:
		b.set(variable, b.share(shareKey{op: Nil}))
	}
}

func (b *builder) zeroClient(variable *types.Var) Ref {
	if _, isPointer := variable.Type().(*types.Pointer); isPointer {
		return b.share(shareKey{op: Nil})
	}
	at := b.placeAt(variable.Pos(), variable.Pos()+token.Pos(len(variable.Name())))
	return b.add(Value{Op: Object, Class: Client, Name: b.name(lower.TypeName(variable.Type())), At: at})
}

// join gives each variable the values that it has at the end of the ways that meet here.
func (b *builder) join(ways [][]binding) {
	var changed []*types.Var
	values := map[*types.Var][]Ref{}
	for _, way := range ways {
		for _, last := range way {
			if values[last.variable] == nil {
				changed = append(changed, last.variable)
			}
			values[last.variable] = append(values[last.variable], last.value)
		}
	}
	for _, variable := range changed {
		all := values[variable]
		if len(all) < len(ways) {
			all = append(all, b.values[variable])
		}
		b.set(variable, b.either(b.class(variable.Type()), all...))
	}
}

func (b *builder) either(class Class, refs ...Ref) Ref {
	if class == Untracked {
		return 0
	}
	var distinct []Ref
	seen := make(map[Ref]bool, len(refs))
	for _, ref := range refs {
		if !seen[ref] && b.Values[ref].Op != Nil {
			seen[ref], distinct = true, append(distinct, ref)
		}
	}
	switch len(distinct) {
	case 0:
		return b.share(shareKey{op: Nil})
	case 1:
		return distinct[0]
	}
	return b.add(Value{Op: Either, Class: class, Args: distinct})
}

// repeat walks the body of a loop. What a pass assigns, the next pass and the code after the loop may see.
func (b *builder) repeat(loop ast.Stmt, line int32, body func()) {
	var carried []binding
	for _, variable := range b.assignedIn(loop) {
		value := b.add(Value{Op: Either, Class: b.class(variable.Type()), Int: int64(line), Args: []Ref{b.values[variable]}})
		b.set(variable, value)
		carried = append(carried, binding{variable: variable, value: value})
	}
	mark := len(b.trail)
	body()
	for _, last := range b.undo(mark) {
		if i := slices.IndexFunc(carried, func(c binding) bool { return c.variable == last.variable }); i >= 0 {
			b.Values[carried[i].value].Args = append(b.Values[carried[i].value].Args, last.value)
		}
	}
}

// assignedIn returns the variables from before a loop that it assigns.
func (b *builder) assignedIn(loop ast.Stmt) (assigned []*types.Var) {
	note := func(target ast.Expr) {
		if element, ok := target.(*ast.IndexExpr); ok {
			target = element.X
		}
		id, _ := target.(*ast.Ident)
		variable, _ := b.info.Uses[id].(*types.Var)
		if _, known := b.values[variable]; known && b.class(variable.Type()) != Untracked && !slices.Contains(assigned, variable) {
			assigned = append(assigned, variable)
		}
	}
	for n := range ast.Preorder(loop) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				note(target)
			}
		case *ast.IncDecStmt:
			note(n.X)
		}
	}
	return assigned
}
