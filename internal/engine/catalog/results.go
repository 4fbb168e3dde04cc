package catalog

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// What a small function of this package gives can decide its caller's tests, although it is not worth unfolding.

// GivesNew reports whether the named function does nothing but return the address of a composite literal.
func (c *Catalog) GivesNew(name string) bool {
	decl := c.smallDecl(name)
	if decl == nil || len(decl.Body.List) != 1 {
		return false
	}
	address, ok := soleResult(decl.Body.List[0]).(*ast.UnaryExpr)
	return ok && address.Op == token.AND
}

// RejectsNil reports whether the named function takes an error, and gives false if that is nil.
func (c *Catalog) RejectsNil(name string) bool { return c.rejectsNil(name, 3) }

func (c *Catalog) rejectsNil(name string, depth int) bool {
	if models.RejectsNil(name) {
		return true
	}
	decl := c.smallDecl(name)
	if decl == nil || depth == 0 {
		return false
	}
	params := c.info.Defs[decl.Name].Type().(*types.Signature).Params()
	if params.Len() != 1 || c.lower.ClassOf(params.At(0).Type()) != sketch.Error {
		return false
	}
	return nilTrial{c, params.At(0), depth}.givesFalse(decl.Body.List)
}

func (c *Catalog) smallDecl(name string) *ast.FuncDecl {
	f := c.Lookup(name)
	if f == nil || !f.IsSmall() {
		return nil
	}
	decl, _ := f.node.(*ast.FuncDecl)
	return decl
}

// soleResult returns what a statement returns, if that is one thing, or else nil.
func soleResult(stmt ast.Stmt) ast.Expr {
	if ret, ok := stmt.(*ast.ReturnStmt); ok && len(ret.Results) == 1 {
		return ast.Unparen(ret.Results[0])
	}
	return nil
}

// A nilTrial runs a predicate's syntax on a nil error.
type nilTrial struct {
	*Catalog
	err   *types.Var
	depth int
}

func (t nilTrial) givesFalse(stmts []ast.Stmt) bool {
	for _, stmt := range stmts {
		switch stmt := stmt.(type) {
		case *ast.DeclStmt:
		case *ast.IfStmt:
			if stmt.Init != nil || stmt.Else != nil {
				return false
			}
			if t.comparesWithNil(stmt.Cond, token.EQL) {
				return t.givesFalse(stmt.Body.List)
			}
			if !t.isFalse(stmt.Cond) {
				return false
			}
		default:
			return t.isFalse(soleResult(stmt))
		}
	}
	return false
}

func (t nilTrial) isFalse(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return t.info.Uses[e] == types.Universe.Lookup("false")
	case *ast.BinaryExpr:
		switch e.Op {
		case token.LAND:
			return t.isFalse(e.X) || t.isFalse(e.Y)
		case token.LOR:
			return t.isFalse(e.X) && t.isFalse(e.Y)
		case token.EQL:
			return t.isError(e.X) && t.isSentinel(e.Y)
		}
		return t.comparesWithNil(e, token.NEQ)
	case *ast.CallExpr:
		callee := typeutil.StaticCallee(t.info, e)
		if callee == nil || !slices.ContainsFunc(e.Args, t.isError) {
			return false
		}
		name := t.lower.FuncName(callee)
		if models.Of(name).Effect == models.Is {
			return t.isSentinel(e.Args[1])
		}
		return t.rejectsNil(name, t.depth-1)
	}
	return false
}

func (t nilTrial) comparesWithNil(e ast.Expr, op token.Token) bool {
	test, ok := ast.Unparen(e).(*ast.BinaryExpr)
	return ok && test.Op == op && t.isError(test.X) && t.info.Types[test.Y].IsNil()
}

func (t nilTrial) isError(e ast.Expr) bool {
	id, ok := ast.Unparen(e).(*ast.Ident)
	return ok && t.info.Uses[id] == t.err
}

func (t nilTrial) isSentinel(e ast.Expr) bool {
	if qualified, ok := e.(*ast.SelectorExpr); ok {
		e = qualified.Sel
	}
	id, _ := e.(*ast.Ident)
	v, ok := t.info.Uses[id].(*types.Var)
	return ok && v.Kind() == types.PackageVar
}
