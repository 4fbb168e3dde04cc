package outline

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
)

// addresses holds, once an address is asked about, what variables are set from.
type addresses struct {
	ofLocals, ofGlobals sources
	isLocal             map[alias]bool
}

type sources map[types.Object][]ast.Expr

type alias struct {
	variable types.Object
	depth    int
}

// maxAliases bounds the variables through which an address is followed.
const maxAliases = 3

// goesToThisMachine reports whether the peer of a call is on this machine.
func (b *builder) goesToThisMachine(call *ast.CallExpr, name string) bool {
	depth := 0 // what other calls are given is seldom an address
	if pkg := models.PackageOf(name); pkg == "net" || pkg == "net/http" {
		depth = maxAliases
	}
	return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return b.isLocalAddress(arg, depth) })
}

// isLocalAddress reports whether an expression is built from a text that names this machine, if only by default.
func (b *builder) isLocalAddress(e ast.Expr, depth int) (found bool) {
	ast.Inspect(e, func(n ast.Node) bool {
		part, ok := n.(ast.Expr)
		if _, isCode := n.(*ast.FuncLit); !ok || isCode || found {
			return false
		}
		text := b.text(part)
		found = models.DialsAtOnce(text) || models.IsLocalURL(text) || depth > 0 && b.holdsLocalAddress(b.variableOf(part), depth-1)
		// One field of a struct says nothing of the others.
		field, _ := part.(*ast.SelectorExpr)
		selection := b.info.Selections[field]
		return selection == nil || selection.Kind() != types.FieldVal
	})
	return found
}

func (b *builder) holdsLocalAddress(variable types.Object, depth int) bool {
	if variable == nil || b.isContext(variable.Type()) {
		return false
	}
	if b.ofGlobals == nil {
		b.ofGlobals, b.isLocal = sources{}, map[alias]bool{}
		for _, file := range b.files {
			for _, decl := range file.Decls {
				if _, ok := decl.(*ast.GenDecl); ok {
					b.collect(b.ofGlobals, decl)
				}
			}
		}
	}
	if b.ofLocals == nil {
		b.ofLocals = sources{}
		b.collect(b.ofLocals, b.decl)
		clear(b.isLocal)
	}
	is, known := b.isLocal[alias{variable, depth}]
	if !known {
		is = all(slices.Concat(b.ofGlobals[variable], b.ofLocals[variable]), func(e ast.Expr) bool { return b.isLocalAddress(e, depth) })
		b.isLocal[alias{variable, depth}] = is
	}
	return is
}

// collect adds what a declaration sets variables from. A call that is given a variable's address, as for a flag, counts.
func (b *builder) collect(into sources, decl ast.Decl) {
	note := func(target ast.Expr, i int, values []ast.Expr) {
		if variable := b.variableOf(target); variable != nil && i < len(values) {
			into[variable] = append(into[variable], values[i])
		}
	}
	for n := range ast.Preorder(decl) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for i, target := range n.Lhs {
				note(target, i, n.Rhs)
			}
		case *ast.ValueSpec:
			for i, target := range n.Names {
				note(target, i, n.Values)
			}
		case *ast.CallExpr:
			for _, arg := range n.Args {
				if pointer, ok := arg.(*ast.UnaryExpr); ok && pointer.Op == token.AND {
					note(pointer.X, 0, []ast.Expr{n})
				}
			}
		}
	}
}

// variableOf returns the variable that an expression names, or nil.
func (b *builder) variableOf(e ast.Expr) types.Object {
	if name, ok := e.(*ast.Ident); ok {
		if variable, ok := b.info.ObjectOf(name).(*types.Var); ok && !variable.IsField() {
			return variable
		}
	}
	return nil
}
