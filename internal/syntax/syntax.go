// Package syntax leads from the positions of events back to the user's source:
// to the code to underline, to quote and to edit.
package syntax

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/finding/directive"
)

// A Package is the source of one package.
type Package struct {
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info

	Module string // its path, if the host tells

	disk  *disk
	paths map[token.Pos][]ast.Node
}

// Of returns the source of the package that a pass is for.
func Of(pass *analysis.Pass) Package {
	source := Package{Fset: pass.Fset, Files: pass.Files, Types: pass.Pkg, Info: pass.TypesInfo, disk: newDisk(pass), paths: map[token.Pos][]ast.Node{}}
	if pass.Module != nil {
		source.Module = pass.Module.Path
	}
	return source
}

// File returns the file that holds pos, or nil.
func (p Package) File(pos token.Pos) *ast.File {
	for _, file := range p.Files {
		if file.FileStart <= pos && pos < file.FileEnd {
			return file
		}
	}
	return nil
}

// At returns the expression or statement that an event's position stands for, or nil.
func (p Package) At(pos token.Pos) ast.Node {
	path := p.Path(pos)
	if len(path) == 0 {
		return nil
	}
	if len(path) > 1 {
		if selector, ok := path[1].(*ast.SelectorExpr); ok && (selector.Sel == path[0] || p.isPackage(selector.X)) {
			return selector
		}
	}
	return path[0]
}

// Call returns the call at pos, or the one that the go or defer statement at pos makes.
func (p Package) Call(pos token.Pos) *ast.CallExpr {
	switch n := p.At(pos).(type) {
	case *ast.CallExpr:
		return n
	case *ast.GoStmt:
		return n.Call
	case *ast.DeferStmt:
		return n.Call
	}
	return nil
}

// IsStatement reports whether the call at pos stands by itself, without even a blank for its result.
func (p Package) IsStatement(pos token.Pos) bool {
	stmt, ok := p.Statement(pos).(*ast.ExprStmt)
	return ok && stmt.X == p.Call(pos)
}

// DefaultCase returns the position of the default case of the select at pos, or else pos.
func (p Package) DefaultCase(pos token.Pos) token.Pos {
	if stmt, ok := p.At(pos).(*ast.SelectStmt); ok {
		for _, clause := range stmt.Body.List {
			if clause.(*ast.CommClause).Comm == nil {
				return clause.Pos()
			}
		}
	}
	return pos
}

// Enclosing returns the innermost node of type N round pos, within one function.
func Enclosing[N ast.Node](p Package, pos token.Pos) (found N, ok bool) {
	for _, n := range p.Path(pos) {
		if found, ok = n.(N); ok {
			break
		}
		if _, isFunc := n.(*ast.FuncLit); isFunc && n.Pos() != pos {
			break
		}
	}
	return found, ok
}

// Span returns what to underline for the event at pos. It stays on one line.
func (p Package) Span(pos token.Pos) (start, end token.Pos) {
	n := p.At(pos)
	keyword := func(word string) (token.Pos, token.Pos) { return n.Pos(), n.Pos() + token.Pos(len(word)) }
	switch n := n.(type) {
	case nil:
		return pos, pos
	case *ast.BlockStmt:
		return pos, pos + 1
	case *ast.SelectStmt:
		return keyword("select")
	case *ast.CommClause:
		return n.Pos(), n.Colon
	case *ast.ForStmt, *ast.RangeStmt:
		return keyword("for")
	case *ast.FuncLit, *ast.FuncDecl, *ast.FuncType:
		return keyword("func")
	case *ast.CallExpr:
		if !p.oneLine(n) && p.oneLine(n.Fun) {
			return n.Pos(), n.Fun.End()
		}
	case *ast.GoStmt:
		if !p.oneLine(n) {
			return keyword("go")
		}
	case *ast.DeferStmt:
		if !p.oneLine(n) {
			return keyword("defer")
		}
	case *ast.ReturnStmt:
		if !p.oneLine(n) {
			return keyword("return")
		}
	}
	if !p.oneLine(n) {
		return pos, pos + 1
	}
	return n.Pos(), n.End()
}

func (p Package) oneLine(n ast.Node) bool {
	file := p.Fset.File(n.Pos())
	return file.PositionFor(n.Pos(), false).Line == file.PositionFor(n.End(), false).Line
}

func (p Package) isPackage(e ast.Expr) bool {
	id, _ := e.(*ast.Ident)
	_, ok := p.Info.Uses[id].(*types.PkgName)
	return ok
}

// SilencesVet reports whether a comment on the line of pos, or on the one before, turns off go vet's findings there.
func (p Package) SilencesVet(pos token.Pos) bool {
	file := p.File(pos)
	if file == nil {
		return false
	}
	lastLine := func(group *ast.CommentGroup) int { return p.line(group.List[len(group.List)-1].Pos()) }
	from := func(line int) int {
		i, _ := slices.BinarySearchFunc(file.Comments, line, func(group *ast.CommentGroup, line int) int { return lastLine(group) - line })
		return i
	}
	return slices.ContainsFunc(file.Comments[from(p.line(pos)-1):from(p.line(pos)+1)], directive.SilencesVet)
}

// IsTestedForNil reports whether the function round the receive at pos compares that channel with nil.
func (p Package) IsTestedForNil(pos token.Pos) bool {
	recv, ok := p.At(pos).(*ast.UnaryExpr)
	if !ok {
		return false
	}
	path := p.Path(pos)
	for n := range ast.Preorder(path[len(path)-2]) {
		if test, ok := n.(*ast.BinaryExpr); ok && p.Info.Types[test.Y].IsNil() && types.ExprString(test.X) == types.ExprString(recv.X) {
			return true
		}
	}
	return false
}
