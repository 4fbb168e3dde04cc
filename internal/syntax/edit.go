package syntax

// Edits copy the indentation and line ends of the lines beside them, and remove no comment.
//
// A host may apply any of a function's fixes together, so each kind of insertion has a place of its own:
// a label goes at the start of a line, a line above a statement at the statement, and a line below
// one at the end of its line. Whatever their order, they cannot then come between one another.

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Replace returns the edit that puts text in place of a range.
func Replace(start, end token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: start, End: end, NewText: []byte(text)}
}

// Insert returns the edit that adds text at pos.
func Insert(pos token.Pos, text string) analysis.TextEdit { return Replace(pos, pos, text) }

// Print returns the source of a node, as it is written.
func (p Package) Print(n ast.Node) string { return p.between(n.Pos(), n.End()) }

func (p Package) between(start, end token.Pos) string {
	file := p.Fset.File(start)
	return p.text(start)[file.Offset(start):file.Offset(end)]
}

func (p Package) line(pos token.Pos) int { return p.Fset.PositionFor(pos, false).Line }

func (p Package) lineStart(pos token.Pos) token.Pos { return p.Fset.File(pos).LineStart(p.line(pos)) }

// indent returns the white space that starts the line of pos.
func (p Package) indent(pos token.Pos) string {
	before := p.between(p.lineStart(pos), pos)
	return before[:len(before)-len(strings.TrimLeft(before, " \t"))]
}

// level returns the white space of one level of indentation, as the function round pos has it.
func (p Package) level(pos token.Pos) string {
	if fn, ok := p.declaration(pos).(*ast.FuncDecl); ok && p.indent(fn.Body.List[0].Pos()) != "" {
		return p.indent(fn.Body.List[0].Pos())
	}
	return "\t"
}

// newline returns the characters that end the line of pos.
func (p Package) newline(pos token.Pos) string {
	line, _, _ := strings.Cut(p.text(pos)[p.Fset.File(pos).Offset(pos):], "\n")
	if strings.HasSuffix(line, "\r") {
		return "\r\n"
	}
	return "\n"
}

// lineEnd returns the end of the line of pos, past any comments that start on it, or NoPos if more code follows there.
// It reads the text because a comment's node leaves out carriage returns, and so may end too early.
func (p Package) lineEnd(pos token.Pos) token.Pos {
	rest := p.text(pos)[p.Fset.File(pos).Offset(pos):]
	for {
		line, _, found := strings.Cut(rest, "\n")
		code := strings.TrimLeft(line, " \t\r;")
		switch {
		case !found:
			return token.NoPos
		case code == "" || strings.HasPrefix(code, "//"):
			return pos + token.Pos(len(strings.TrimSuffix(line, "\r")))
		case !strings.HasPrefix(code, "/*"):
			return token.NoPos
		}
		inside := len(line) - len(code) + len("/*")
		length := inside + strings.Index(rest[inside:], "*/") + len("*/")
		pos, rest = pos+token.Pos(length), rest[length:]
	}
}

// HasComment reports whether there is a comment between two tokens.
func (p Package) HasComment(start, end token.Pos) bool {
	text := p.between(start, end)
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, scanner.ScanComments)
	for {
		if _, tok, _ := s.Scan(); tok == token.COMMENT || tok == token.EOF {
			return tok == token.COMMENT
		}
	}
}

// EndsLine reports whether no code follows a node on its line, so that a line can be put below it.
func (p Package) EndsLine(n ast.Node) bool { return p.CanEdit(n.Pos()) && p.lineEnd(n.End()).IsValid() }

// OwnsLines reports whether a node starts a line too.
func (p Package) OwnsLines(n ast.Node) bool {
	return p.EndsLine(n) && p.lineStart(n.Pos())+token.Pos(len(p.indent(n.Pos()))) == n.Pos()
}

// Before inserts a line above a node.
func (p Package) Before(n ast.Node, line string) analysis.TextEdit {
	return Insert(n.Pos(), line+p.newline(n.Pos())+p.indent(n.Pos()))
}

// After inserts a line below a node that ends its line, and below any comment there.
func (p Package) After(n ast.Node, line string) analysis.TextEdit {
	end := p.lineEnd(n.End())
	return Insert(end, p.newline(end)+p.indent(n.Pos())+line)
}

// Prepend inserts a line at the top of a block that has statements, and spreads the block out if it is on one line.
// It returns nil for any other layout.
func (p Package) Prepend(block *ast.BlockStmt, line string) []analysis.TextEdit {
	outside := p.newline(block.Lbrace) + p.indent(block.Lbrace)
	inside := outside + p.level(block.Lbrace)
	if end := p.lineEnd(block.Lbrace + 1); end.IsValid() {
		return []analysis.TextEdit{Insert(end, inside+line)}
	}
	if !p.oneLine(block) || p.HasComment(block.Pos(), block.End()) {
		return nil
	}
	edits, from := []analysis.TextEdit(nil), block.Lbrace+1
	for i, next := range block.List {
		text := inside
		if i == 0 {
			text += line + inside
		}
		edits, from = append(edits, Replace(from, next.Pos(), text)), next.End()
	}
	return append(edits, Replace(from, block.Rbrace, outside))
}

// Remove deletes a statement that owns its lines. The comments that end them, which the caller must keep, come back as text.
func (p Package) Remove(stmt ast.Stmt) (edit analysis.TextEdit, comments string) {
	end := p.lineEnd(stmt.End())
	return Replace(p.lineStart(stmt.Pos()), end+token.Pos(len(p.newline(end))), ""), strings.TrimLeft(p.between(stmt.End(), end), ";")
}

// LabelLoop returns a label for a loop, and the edit that adds it if it is new. It returns "" if there is no room for one.
func (p Package) LabelLoop(loop ast.Stmt) (string, []analysis.TextEdit) {
	path := p.Path(loop.Pos())
	if labelled, ok := path[slices.Index(path, ast.Node(loop))+1].(*ast.LabeledStmt); ok {
		if IsBlank(labelled.Label) {
			return "", nil
		}
		return labelled.Label.Name, nil
	}
	if !p.OwnsLines(loop) {
		return "", nil
	}
	label := p.freshName(loop, "loop", p.hasStrayBreak)
	outdented := strings.TrimPrefix(p.indent(loop.Pos()), p.level(loop.Pos()))
	return label, []analysis.TextEdit{Insert(p.lineStart(loop.Pos()), outdented+label+":"+p.newline(loop.Pos()))}
}
