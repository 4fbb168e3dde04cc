package syntax

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ast/astutil"
)

// maxPaths bounds the paths that are remembered. A finding asks for the same few many times over.
const maxPaths = 1000

// Path returns the nodes round pos, innermost first. The caller must not change them.
func (p Package) Path(pos token.Pos) []ast.Node {
	path, known := p.paths[pos]
	if !known {
		if len(p.paths) == maxPaths {
			clear(p.paths)
		}
		path = slices.Clip(p.findPath(pos))
		p.paths[pos] = path
	}
	return path
}

func (p Package) findPath(pos token.Pos) []ast.Node {
	file := p.File(pos)
	if file == nil {
		return nil
	}
	// The library's search is linear in the declarations and statements, so it is given only the one that matters.
	alone := *file
	alone.Decls = firstPast(file.Decls, pos)
	outer, standIns := []ast.Node{file}, 1
	if stmt, round := listedStatement(alone.Decls, pos); stmt != nil {
		alone.Decls = []ast.Decl{functionOf(stmt, file.Name.End())}
		outer, standIns = append(round, file), 3 // its block, its function and the file
	}
	path, _ := astutil.PathEnclosingInterval(&alone, pos, pos+1)
	return append(path[:len(path)-standIns], outer...)
}

// firstPast returns a list of the first node that ends after pos, or an empty one.
func firstPast[N ast.Node](list []N, pos token.Pos) []N {
	i, _ := slices.BinarySearchFunc(list, pos+1, func(n N, pos token.Pos) int { return cmp.Compare(n.End(), pos) })
	return list[i:min(i+1, len(list))]
}

// listedStatement returns the innermost member of a list of statements that holds pos, and the nodes round it, innermost first.
func listedStatement(decls []ast.Decl, pos token.Pos) (found ast.Stmt, round []ast.Node) {
	var stack []ast.Node
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		if n == nil || pos < n.Pos() || pos >= n.End() {
			return false
		}
		if _, isSignature := n.(*ast.FuncType); isSignature {
			return false // that of a method spans its receiver
		}
		stack = append(stack, n)
		next := firstPast(statements(n), pos)
		if len(next) == 0 || pos < next[0].Pos() {
			return true
		}
		found, round = next[0], stack
		ast.Inspect(found, visit)
		return false
	}
	for _, decl := range decls {
		ast.Inspect(decl, visit)
	}
	slices.Reverse(round)
	return found, round
}

// functionOf returns a function that starts at pos and has one statement.
func functionOf(stmt ast.Stmt, pos token.Pos) *ast.FuncDecl {
	return &ast.FuncDecl{
		Name: &ast.Ident{NamePos: pos},
		Type: &ast.FuncType{Func: pos},
		Body: &ast.BlockStmt{Lbrace: stmt.Pos() - 1, List: []ast.Stmt{stmt}, Rbrace: stmt.End()},
	}
}

// Next returns the statement that follows a member of a list of statements, or nil.
func (p Package) Next(stmt ast.Node) ast.Stmt {
	path := p.Path(stmt.Pos())
	round := path[slices.Index(path, stmt)+1]
	if next := firstPast(statements(round), stmt.End()); len(next) > 0 {
		return next[0]
	}
	return nil
}
