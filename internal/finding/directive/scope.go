package directive

import (
	"go/ast"
	"go/token"
	"strings"
)

// A Scope is a directive, with the code that it applies to.
type Scope struct {
	Directive
	Comment *ast.Comment
	InProse bool // it reads as part of a sentence, and so has no effect

	file        *token.File
	first, last int // lines
}

// Scopes returns the directives of a file.
func Scopes(fset *token.FileSet, file *ast.File, isRule func(string) bool) []Scope {
	var scopes []Scope
	var lines *layout
	for _, group := range file.Comments {
		for i, comment := range group.List {
			d, ok := parse(comment.Text, isRule)
			if !ok {
				continue
			}
			if lines == nil {
				lines = newLayout(fset.File(file.FileStart), file)
			}
			first, last := lines.reach(comment, group)
			scopes = append(scopes, Scope{d, comment, isProse(group, i), lines.file, first, last})
		}
	}
	return scopes
}

// Covers reports whether pos is in the code that the directive applies to.
func (s Scope) Covers(pos token.Pos) bool {
	if int(pos) < s.file.Base() || int(pos) > s.file.Base()+s.file.Size() {
		return false
	}
	n := line(s.file, pos)
	return s.first <= n && n <= s.last
}

// A layout says how the code of a file lies on its lines.
type layout struct {
	file *token.File

	lastOfNode       map[int]int // for each line with code, the last line of what starts there
	firstOfStatement map[int]int // for each line that ends a simple statement, its first line
}

func newLayout(file *token.File, syntax *ast.File) *layout {
	l := &layout{file, map[int]int{}, map[int]int{}}
	ast.Inspect(syntax, func(n ast.Node) bool {
		if _, comment := n.(*ast.CommentGroup); comment || n == nil {
			return false
		}
		first, last := line(file, n.Pos()), line(file, n.End())
		l.lastOfNode[first] = max(l.lastOfNode[first], last)
		l.lastOfNode[last] = max(l.lastOfNode[last], last)
		switch n.(type) {
		case *ast.AssignStmt, *ast.ExprStmt, *ast.GoStmt, *ast.DeferStmt, *ast.ReturnStmt, *ast.SendStmt, *ast.ValueSpec:
			if _, inOuter := l.firstOfStatement[last]; !inOuter {
				l.firstOfStatement[last] = first
			}
		}
		return true
	})
	return l
}

// reach returns the lines that a comment speaks of: its own if it follows
// code, and otherwise those of whatever starts right below its group.
func (l *layout) reach(comment *ast.Comment, group *ast.CommentGroup) (first, last int) {
	own := line(l.file, comment.Pos())
	if first, ok := l.firstOfStatement[own]; ok {
		return first, own
	}
	if _, followsCode := l.lastOfNode[own]; followsCode {
		return own, own
	}
	// A comment's End falls short by the carriage returns in it.
	lowest := group.List[len(group.List)-1]
	below := line(l.file, lowest.Pos()) + strings.Count(lowest.Text, "\n") + 1
	return below, l.lastOfNode[below]
}

// line disregards //line comments, which say nothing of what lies beside what.
func line(file *token.File, pos token.Pos) int {
	return file.PositionFor(pos, false).Line
}
