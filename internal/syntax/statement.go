package syntax

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// Function returns the signature and body of the innermost function round pos, or nils.
func (p Package) Function(pos token.Pos) (*types.Signature, *ast.BlockStmt) {
	for _, n := range p.Path(pos) {
		switch fn := n.(type) {
		case *ast.FuncDecl:
			return p.Info.Defs[fn.Name].(*types.Func).Signature(), fn.Body
		case *ast.FuncLit:
			return p.Info.TypeOf(fn).(*types.Signature), fn.Body
		}
	}
	return nil, nil
}

// Loop returns the innermost for statement round pos, within one function, or nil.
func (p Package) Loop(pos token.Pos) ast.Stmt {
	for _, n := range p.Path(pos) {
		if Body(n) != nil {
			return n.(ast.Stmt)
		}
		if _, isLiteral := n.(*ast.FuncLit); isLiteral {
			break
		}
	}
	return nil
}

// Body returns the body of a for statement, or nil for any other node.
func Body(loop ast.Node) *ast.BlockStmt {
	switch loop := loop.(type) {
	case *ast.ForStmt:
		return loop.Body
	case *ast.RangeStmt:
		return loop.Body
	}
	return nil
}

// Statement returns the statement round pos if it is one of a block's or a case's list, or else nil.
func (p Package) Statement(pos token.Pos) ast.Stmt {
	path := p.Path(pos)
	for i, n := range path {
		if stmt, ok := n.(ast.Stmt); ok {
			if slices.Contains(statements(path[i+1]), stmt) {
				return stmt
			}
			break
		}
	}
	return nil
}

func statements(n ast.Node) []ast.Stmt {
	switch n := n.(type) {
	case *ast.BlockStmt:
		return n.List
	case *ast.CaseClause:
		return n.Body
	case *ast.CommClause:
		return n.Body
	}
	return nil
}

// Sides returns the targets and values of an assignment, or of a var statement with one line and no type; or nils.
func Sides(n ast.Node) (targets, values []ast.Expr) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		return n.Lhs, n.Rhs
	case *ast.DeclStmt:
		decl := n.Decl.(*ast.GenDecl)
		if decl.Tok != token.VAR || len(decl.Specs) != 1 {
			return nil, nil
		}
		if spec := decl.Specs[0].(*ast.ValueSpec); spec.Type == nil {
			for _, name := range spec.Names {
				targets = append(targets, name)
			}
			return targets, spec.Values
		}
	}
	return nil, nil
}

// StrayBreak returns the bare break that ends a case of a select, or nil.
func StrayBreak(clause *ast.CommClause) *ast.BranchStmt {
	if len(clause.Body) == 0 {
		return nil
	}
	leave, ok := clause.Body[len(clause.Body)-1].(*ast.BranchStmt)
	if !ok || leave.Tok != token.BREAK || leave.Label != nil {
		return nil
	}
	return leave
}

// Sequel returns the statements that run after one, up to the first return or the end of the function.
// It fails if they lead round a loop.
func (p Package) Sequel(stmt ast.Stmt) (sequel []ast.Stmt, ok bool) {
	path := p.Path(stmt.Pos())
	path = path[slices.Index(path, ast.Node(stmt)):]
	for i, outer := range path[1:] {
		switch outer.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return sequel, true
		case *ast.ForStmt, *ast.RangeStmt:
			return nil, false
		}
		switch path[i].(type) {
		case *ast.CaseClause, *ast.CommClause:
			continue // the other cases do not follow it
		}
		for _, next := range statements(outer) {
			if next.Pos() < path[i].End() {
				continue
			}
			sequel = append(sequel, next)
			if _, returns := next.(*ast.ReturnStmt); returns {
				return sequel, true
			}
		}
	}
	return nil, false
}

// Branch returns the statements of the innermost case, or branch of an if, round pos; or nil.
func (p Package) Branch(pos token.Pos) []ast.Stmt {
	path := p.Path(pos)
	for i, n := range path {
		switch n := n.(type) {
		case *ast.CaseClause, *ast.CommClause:
			return statements(n)
		case *ast.BlockStmt:
			if _, inIf := path[i+1].(*ast.IfStmt); inIf {
				return n.List
			}
			return nil
		}
	}
	return nil
}

// Jumps reports whether n is, or holds, a return, break, continue, goto or fallthrough.
func Jumps(n ast.Node) bool {
	return contains(n, func(*ast.ReturnStmt) bool { return true }) || contains(n, func(*ast.BranchStmt) bool { return true })
}

// Action returns the call, receive, send or decrement that is the whole of the statement at pos, or nil.
func (p Package) Action(pos token.Pos) ast.Node {
	stmt, _ := Enclosing[ast.Stmt](p, pos)
	var action ast.Node
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		action = stmt.X
	case *ast.DeferStmt:
		action = stmt.Call
	case *ast.SendStmt, *ast.IncDecStmt:
		action = stmt
	}
	if action == nil || !p.oneLine(action) {
		return nil
	}
	// What an operand calls would be called again, or at another time.
	if contains(action, func(call *ast.CallExpr) bool { return call != action && !p.isPlain(call) }) {
		return nil
	}
	return action
}

// Does reports whether a statement performs the action, or defers it, and nothing else.
func (p Package) Does(stmt ast.Stmt, action ast.Node) bool {
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		return stmt.X == action
	case *ast.DeferStmt:
		lit, isLiteral := stmt.Call.Fun.(*ast.FuncLit)
		return stmt.Call == action || isLiteral && len(stmt.Call.Args) == 0 && len(lit.Body.List) == 1 && p.Does(lit.Body.List[0], action)
	}
	return stmt != nil && stmt == action
}

// isPlain reports whether a call is a conversion, or asks for a length.
func (p Package) isPlain(call *ast.CallExpr) bool {
	name := p.CalleeName(call)
	return p.Info.Types[call.Fun].IsType() || name == "len" || name == "cap"
}

// CalleeName returns the name by which the models know the function that a call names, or that of a built-in, or "".
func (p Package) CalleeName(call *ast.CallExpr) string {
	switch callee := typeutil.Callee(p.Info, call).(type) {
	case *types.Builtin:
		return callee.Name()
	case *types.Func:
		if recv := callee.Signature().Recv(); recv != nil {
			return lower.TypeName(recv.Type()) + "." + callee.Name()
		}
		return models.Name(callee.Pkg().Path(), callee.Name())
	}
	return ""
}

// OnlyReports reports whether n does no more than compute, log, and make or ask for errors, apart from the calls that allow picks.
// It serves for code that the graph does not show. allow may be nil.
func (p Package) OnlyReports(n ast.Node, allow func(*ast.CallExpr) bool) bool {
	return !contains(n, func(part ast.Node) bool {
		switch part := part.(type) {
		case *ast.CallExpr:
			return !p.isPlain(part) && !models.OnlyReports(p.CalleeName(part)) && (allow == nil || !allow(part))
		case *ast.UnaryExpr:
			return part.Op == token.ARROW
		}
		return false
	})
}
