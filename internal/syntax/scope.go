package syntax

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
)

// Name returns the identifier at pos, or "".
func (p Package) Name(pos token.Pos) string {
	if id, ok := p.At(pos).(*ast.Ident); ok {
		return id.Name
	}
	return ""
}

// IsNamed reports whether the parameter at pos has a name that code can use.
func (p Package) IsNamed(pos token.Pos) bool {
	id, ok := p.At(pos).(*ast.Ident)
	return ok && id.Name != "_" && p.Info.Defs[id] != nil
}

func (p Package) lookup(name string, pos token.Pos) types.Object {
	_, obj := p.Types.Scope().Innermost(pos).LookupParent(name, pos)
	return obj
}

// Visible reports whether the name declared at declared means the same at pos.
func (p Package) Visible(declared, pos token.Pos) bool {
	obj := p.lookup(p.Name(declared), pos)
	return obj != nil && obj.Pos() == declared
}

// MeansTheSame reports whether every name in n would refer to the same thing at pos.
func (p Package) MeansTheSame(n ast.Node, pos token.Pos) bool {
	for part := range ast.Preorder(n) {
		if id, ok := part.(*ast.Ident); ok {
			if obj := p.Info.Uses[id]; obj != nil && obj.Parent() != nil && obj.Pkg() == p.Types && p.lookup(id.Name, pos) != obj {
				return false
			}
		}
	}
	return true
}

// DeclaredHere reports whether e is a variable of the block that it stands in.
func (p Package) DeclaredHere(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	return ok && p.Info.Uses[id] != nil && p.Info.Uses[id].Parent() == p.Types.Scope().Innermost(id.Pos())
}

// FreshName returns a name like base that the declaration round pos does not use.
func (p Package) FreshName(pos token.Pos, base string) string {
	name := base
	for n := 2; p.spells(p.declaration(pos), name); n++ {
		name = base + strconv.Itoa(n)
	}
	return name
}

func (p Package) spells(n ast.Node, name string) bool {
	return contains(n, func(id *ast.Ident) bool { return id.Name == name })
}

// TakesArgument reports whether the ith result of a call is a function with a parameter.
func (p Package) TakesArgument(call *ast.CallExpr, i int) bool {
	sig, ok := p.Info.TypeOf(call).(*types.Tuple).At(i).Type().Underlying().(*types.Signature)
	return ok && sig.Params().Len() > 0
}

// HasMember reports whether the package or value that a selector starts from also has the named member.
func (p Package) HasMember(selector *ast.SelectorExpr, name string) bool {
	if selection := p.Info.Selections[selector]; selection != nil {
		member, _, _ := types.LookupFieldOrMethod(selection.Recv(), true, nil, name)
		return member != nil
	}
	return p.Info.Uses[selector.Sel].Pkg().Scope().Lookup(name) != nil
}

// Mentions reports whether the package uses a field of this name from the package at path.
func (p Package) Mentions(path, field string) bool {
	for id, obj := range p.Info.Uses {
		if v, ok := obj.(*types.Var); ok && id.Name == field && v.IsField() && v.Pkg().Path() == path {
			return true
		}
	}
	return false
}

// IsFrom reports whether e names something that the package at path declares.
func (p Package) IsFrom(e ast.Expr, path string) bool {
	id, _ := ast.Unparen(e).(*ast.Ident)
	if selector, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		id = selector.Sel
	}
	obj := p.Info.Uses[id]
	return obj != nil && obj.Pkg() != nil && obj.Pkg().Path() == path
}

// TakesPlainArguments reports whether a first argument can be added to a call:
// it is not given the results of another, nor its receiver as an argument.
func (p Package) TakesPlainArguments(call *ast.CallExpr) bool {
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && p.Info.Types[method.X].IsType() {
		return false
	}
	return !slices.ContainsFunc(call.Args, func(arg ast.Expr) bool {
		_, several := p.Info.TypeOf(arg).(*types.Tuple)
		return several
	})
}

// declaration returns the top-level declaration round pos.
func (p Package) declaration(pos token.Pos) ast.Node {
	path := p.Path(pos)
	return path[len(path)-2]
}

// HasGoto reports whether the declaration round pos has a goto, which may not jump over a new variable.
func (p Package) HasGoto(pos token.Pos) bool {
	return contains(p.declaration(pos), func(stmt *ast.BranchStmt) bool { return stmt.Tok == token.GOTO })
}

// Shares reports whether two pieces of code mention the same variable.
func (p Package) Shares(x, y ast.Node) bool {
	return contains(x, func(id *ast.Ident) bool {
		v, isVariable := p.Info.Uses[id].(*types.Var)
		return isVariable && contains(y, func(other *ast.Ident) bool { return p.Info.Uses[other] == v })
	})
}

// IsReassigned reports whether a variable in n is given a new value further down.
func (p Package) IsReassigned(n ast.Node) bool {
	changes := func(target ast.Expr) bool {
		_, isName := target.(*ast.Ident)
		return isName && target.Pos() > n.End() && p.Shares(target, n)
	}
	return contains(p.declaration(n.Pos()), func(stmt ast.Stmt) bool {
		step, isStep := stmt.(*ast.IncDecStmt)
		assign, isAssign := stmt.(*ast.AssignStmt)
		return isStep && changes(step.X) || isAssign && slices.ContainsFunc(assign.Lhs, changes)
	})
}

func contains[N ast.Node](root ast.Node, pick func(N) bool) bool {
	for part := range ast.Preorder(root) {
		if n, ok := part.(N); ok && pick(n) {
			return true
		}
	}
	return false
}

// IsDismissed reports whether the function assigns the last result of the call at pos to a variable, and later that to _.
func (p Package) IsDismissed(pos token.Pos) bool {
	targets := p.Targets(pos)
	block, ok := Enclosing[*ast.BlockStmt](p, pos)
	if !ok || len(targets) == 0 {
		return false
	}
	return slices.ContainsFunc(block.List, func(stmt ast.Stmt) bool {
		assign, ok := stmt.(*ast.AssignStmt)
		return ok && IsBlank(assign.Lhs[0]) && types.ExprString(assign.Rhs[0]) == types.ExprString(targets[len(targets)-1])
	})
}
