package syntax

import (
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Replace returns the edit that puts text in place of a range.
func Replace(start, end token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: start, End: end, NewText: []byte(text)}
}

// Print returns the source of a node.
func (p Package) Print(n ast.Node) string {
	var text strings.Builder
	if err := format.Node(&text, p.Fset, n); err != nil {
		panic(err) // a Builder takes anything, and the node came from the parser
	}
	return text.String()
}

func (p Package) indent(n ast.Node) string {
	return strings.Repeat("\t", p.Fset.PositionFor(n.Pos(), false).Column-1)
}

// Before inserts a line above a statement.
func (p Package) Before(stmt ast.Node, line string) analysis.TextEdit {
	return Replace(stmt.Pos(), stmt.Pos(), line+"\n"+p.indent(stmt))
}

// After inserts a line below a statement, and below the comment that ends its line.
func (p Package) After(stmt ast.Stmt, line string) analysis.TextEdit {
	end := p.endWithComment(stmt)
	return Replace(end, end, "\n"+p.indent(stmt)+line)
}

// Prepend inserts a line at the top of a block in stmt, spreading the block out if it is on one line.
func (p Package) Prepend(stmt ast.Stmt, block *ast.BlockStmt, line string) []analysis.TextEdit {
	if !p.oneLine(block) {
		return []analysis.TextEdit{p.Before(block.List[0], line)}
	}
	inside := "\n\t" + p.indent(stmt)
	edits, from := []analysis.TextEdit(nil), block.Lbrace+1
	for i, next := range block.List {
		text := inside
		if i == 0 {
			text += line + inside
		}
		edits, from = append(edits, Replace(from, next.Pos(), text)), next.End()
	}
	return append(edits, Replace(from, block.Rbrace, "\n"+p.indent(stmt)))
}

// Remove deletes a statement that has its lines to itself, with them.
func (p Package) Remove(stmt ast.Stmt) analysis.TextEdit {
	file := p.Fset.File(stmt.Pos())
	return Replace(file.LineStart(p.line(stmt.Pos())), file.LineStart(p.line(stmt.End())+1), "")
}

func (p Package) line(pos token.Pos) int { return p.Fset.PositionFor(pos, false).Line }

func (p Package) endWithComment(stmt ast.Stmt) token.Pos {
	for _, group := range p.File(stmt.Pos()).Comments {
		if group.Pos() >= stmt.End() && p.line(group.Pos()) == p.line(stmt.End()) {
			return group.List[0].End()
		}
	}
	return stmt.End()
}

// Statement returns the statement round pos if it stands in a block on lines of its own, or else nil.
func (p Package) Statement(pos token.Pos) ast.Stmt {
	path := p.Path(pos)
	for i, n := range path {
		if stmt, ok := n.(ast.Stmt); ok {
			if slices.Contains(statements(path[i+1]), stmt) && p.StartsLine(stmt) {
				return stmt
			}
			break
		}
	}
	return nil
}

// StartsLine reports whether a statement shares its lines with no other.
func (p Package) StartsLine(stmt ast.Stmt) bool {
	for _, parent := range p.Path(stmt.Pos()) {
		if list := statements(parent); slices.Contains(list, stmt) {
			return p.line(parent.Pos()) < p.line(stmt.Pos()) && !slices.ContainsFunc(list, func(other ast.Stmt) bool {
				return other != stmt && (p.line(other.End()) == p.line(stmt.Pos()) || p.line(other.Pos()) == p.line(stmt.End()))
			})
		}
	}
	return false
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

// Branch returns the return, break or continue that ends the body of the if or case round pos, or else its first statement, or nil.
func (p Package) Branch(pos token.Pos) ast.Stmt {
	path := p.Path(pos)
	for i, n := range path {
		list := statements(n)
		if len(list) == 0 || pos < list[0].Pos() {
			continue
		}
		_, isBlock := n.(*ast.BlockStmt)
		stmt := list[0]
		switch last := list[len(list)-1].(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			stmt = last
		}
		if _, inIf := path[i+1].(*ast.IfStmt); (inIf || !isBlock) && p.StartsLine(stmt) {
			return stmt
		}
		break
	}
	return nil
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
	return action
}

// Does reports whether a statement performs the action, or defers it, and nothing else.
func (p Package) Does(stmt ast.Stmt, action ast.Node) bool {
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		return stmt.X == action
	case *ast.DeferStmt:
		lit, isLiteral := stmt.Call.Fun.(*ast.FuncLit)
		return stmt.Call == action || isLiteral && len(lit.Body.List) == 1 && p.Does(lit.Body.List[0], action)
	}
	return stmt != nil && stmt == action
}

// LabelLoop returns a label for the loop round pos, and the edit that adds it if it is new.
// It returns none if leaving the loop would leave its function without a final return.
func (p Package) LabelLoop(pos token.Pos) (string, []analysis.TextEdit) {
	path := p.Path(pos)
	i := slices.IndexFunc(path, func(n ast.Node) bool {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit:
			return true
		}
		return false
	})
	if i < 0 {
		return "", nil
	}
	loop, ok := path[i].(ast.Stmt)
	if endless, isFor := loop.(*ast.ForStmt); !ok || isFor && endless.Cond == nil && p.mustNotEnd(path[i:]) {
		return "", nil
	}
	if labelled, ok := path[i+1].(*ast.LabeledStmt); ok {
		return labelled.Label.Name, nil
	}
	label := "loop"
	for n := 2; p.spells(path[len(path)-2], label); n++ {
		label = "loop" + strconv.Itoa(n)
	}
	start := loop.Pos() - token.Pos(len(p.indent(loop)))
	if !p.StartsLine(loop) {
		return "", nil
	}
	return label, []analysis.TextEdit{Replace(start, start, strings.TrimPrefix(p.indent(loop), "\t")+label+":\n")}
}

// mustNotEnd reports whether the first node of a path is the last statement of a function with results.
func (p Package) mustNotEnd(path []ast.Node) bool {
	for i, n := range path[1:] {
		if list := statements(n); len(list) > 0 && list[len(list)-1] != path[i] {
			return false
		}
		switch fn := n.(type) {
		case *ast.FuncDecl:
			return fn.Type.Results != nil
		case *ast.FuncLit:
			return fn.Type.Results != nil
		}
	}
	return false
}

// Import returns the name by which code at pos can use a package of the standard
// library, and the edit that imports it if need be. It returns "" if the name is taken.
func (p Package) Import(pos token.Pos, path string) (string, []analysis.TextEdit) {
	_, known := p.Types.Scope().Innermost(pos).LookupParent(path, pos)
	if name, ok := known.(*types.PkgName); ok && name.Imported().Path() == path {
		return path, nil
	}
	file := p.File(pos)
	if known != nil || len(file.Imports) == 0 {
		return "", nil
	}
	quoted := strconv.Quote(path)
	decl, _ := Enclosing[*ast.GenDecl](p, file.Imports[0].Pos())
	if !decl.Lparen.IsValid() {
		return path, []analysis.TextEdit{Replace(decl.End(), decl.End(), "\nimport "+quoted)}
	}
	previous := file.Imports[0]
	if previous.Path.Value > quoted {
		return path, []analysis.TextEdit{p.Before(previous, quoted)}
	}
	for _, spec := range decl.Specs[1:] {
		if next := spec.(*ast.ImportSpec); next.Path.Value < quoted && p.line(next.Pos()) == p.line(previous.Pos())+1 {
			previous = next
		}
	}
	return path, []analysis.TextEdit{Replace(previous.End(), previous.End(), "\n\t"+quoted)}
}
