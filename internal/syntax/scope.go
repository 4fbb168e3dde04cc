package syntax

import (
	"go/ast"
	"go/token"
	"go/types"
	"go/version"
	"slices"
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
	return p.holds("a goto", p.declaration(pos), func(n ast.Node) bool {
		stmt, ok := n.(*ast.BranchStmt)
		return ok && stmt.Tok == token.GOTO
	})
}

// Shares reports whether two pieces of code mention the same variable.
func (p Package) Shares(x, y ast.Node) bool {
	return contains(x, func(id *ast.Ident) bool {
		v, isVariable := p.Info.Uses[id].(*types.Var)
		return isVariable && contains(y, func(other *ast.Ident) bool { return p.Info.ObjectOf(other) == v })
	})
}

// Assignments returns the statements of the declaration round n that may give a new value to a variable in n,
// or to a field of one that n names, and the expressions that take the address of either.
func (p Package) Assignments(n ast.Node) (found []ast.Node) {
	changes := func(target ast.Expr) bool {
		if selector, ok := ast.Unparen(target).(*ast.SelectorExpr); ok {
			target = selector.Sel
		}
		_, isName := ast.Unparen(target).(*ast.Ident)
		return isName && p.Shares(target, n)
	}
	for part := range ast.Preorder(p.declaration(n.Pos())) {
		var targets []ast.Expr
		switch part := part.(type) {
		case *ast.AssignStmt:
			targets = part.Lhs
		case *ast.IncDecStmt:
			targets = []ast.Expr{part.X}
		case *ast.RangeStmt:
			if part.Tok == token.ASSIGN {
				targets = []ast.Expr{part.Key, part.Value}
			}
		case *ast.UnaryExpr:
			if part.Op == token.AND {
				targets = []ast.Expr{part.X}
			}
		}
		if slices.ContainsFunc(targets, changes) {
			found = append(found, part)
		}
	}
	return found
}

// IsSteady reports whether every variable in n keeps its value from pos on, also for a closure that is made there.
func (p Package) IsSteady(n ast.Node, pos token.Pos) bool {
	loop := p.Loop(pos)
	ownsPass := func(id *ast.Ident) bool {
		v, isVariable := p.Info.Uses[id].(*types.Var)
		return isVariable && !v.IsField() && p.Loop(v.Pos()) != nil && v.Pos() < Body(p.Loop(v.Pos())).Pos()
	}
	if contains(n, ownsPass) && version.Compare(p.Info.FileVersions[p.File(pos)], "go1.22") < 0 {
		return false // all passes share a loop's variables
	}
	return !slices.ContainsFunc(p.Assignments(n), func(change ast.Node) bool {
		_, takesAddress := change.(*ast.UnaryExpr)
		return !takesAddress && (change.End() > pos || loop != nil && change.Pos() > loop.Pos())
	})
}

// HasFixedTest reports whether the function round pos branches on a constant, which another platform may set otherwise.
// The graph leaves out the branch that is not taken.
func (p Package) HasFixedTest(pos token.Pos) bool {
	isFixed := func(e ast.Expr) bool { return p.Info.Types[e].Value != nil }
	_, body := p.Function(pos)
	return p.holds("a fixed test", body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.IfStmt:
			return isFixed(n.Cond)
		case *ast.SwitchStmt:
			return isFixed(n.Tag)
		case *ast.BinaryExpr:
			return (n.Op == token.LAND || n.Op == token.LOR) && (isFixed(n.X) || isFixed(n.Y))
		}
		return false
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

// IsSharedData reports whether a name is that of a field or package variable, other than an error.
func (p Package) IsSharedData(id *ast.Ident) bool {
	v, ok := p.Info.Uses[id].(*types.Var)
	if !ok || types.Identical(v.Type(), types.Universe.Lookup("error").Type()) && !v.IsField() {
		return false
	}
	return v.IsField() || v.Parent() == v.Pkg().Scope()
}
