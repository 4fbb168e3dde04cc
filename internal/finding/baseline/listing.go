package baseline

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/cancellint/cancellint/internal/finding/source"
)

// A listing has the statements of a function, at any depth, in the order in which they are written.
type listing struct {
	text
	statements []ast.Node // with nil for each edge
	digests    []string
	index      map[ast.Node]int
}

func newListing(t text, holder ast.Node) *listing {
	l := &listing{t, []ast.Node{nil}, []string{edge}, map[ast.Node]int{}}
	ast.PreorderStack(holder, nil, func(n ast.Node, stack []ast.Node) bool {
		if isStatement(n, stack) {
			l.index[n] = len(l.statements)
			l.statements, l.digests = append(l.statements, n), append(l.digests, digest(t.head(n)))
		}
		return true
	})
	l.statements, l.digests = append(l.statements, nil), append(l.digests, edge)
	return l
}

// isStatement leaves out blocks and labels, and a statement that is part of the head of another.
func isStatement(n ast.Node, stack []ast.Node) bool {
	switch n.(type) {
	case *ast.BlockStmt, *ast.LabeledStmt, *ast.EmptyStmt:
		return false
	case ast.Stmt:
		switch parent := stack[len(stack)-1].(type) {
		case *ast.BlockStmt, *ast.LabeledStmt:
			return true
		default:
			return n.Pos() >= headEnd(parent)
		}
	}
	return false
}

func (l *listing) sides(statement ast.Node) (above, below []string) {
	i := l.index[statement]
	above = slices.Clone(l.digests[max(i-sight, 0):i])
	slices.Reverse(above)
	return above, l.digests[i+1 : min(i+1+sight, len(l.digests))]
}

// landmarks returns the code that leads to the statement at the end of a path.
func (l *listing) landmarks(path []ast.Node) (marks []string) {
	var nearest ast.Node // of the if and select statements
	for i, n := range path {
		switch n.(type) {
		case *ast.IfStmt, *ast.SelectStmt:
			nearest = n
		}
		if i == len(path)-1 {
			break
		}
		if _, isStatement := l.index[n]; isStatement {
			marks = append(marks, l.head(n))
		} else if name := label(n); name != nil {
			marks = append(marks, l.head(name))
		}
		if branch, ok := n.(*ast.IfStmt); ok && branch.Else == path[i+1] {
			marks = append(marks, "else")
		}
	}
	return append(marks, l.subject(nearest)...)
}

// subject returns what sets a branch apart from others with the same
// head: the arms of a select, or where an "if err != nil" got its err.
func (l *listing) subject(branch ast.Node) (marks []string) {
	switch branch := branch.(type) {
	case *ast.SelectStmt:
		for _, arm := range branch.Body.List {
			marks = append(marks, l.digests[l.index[arm]])
		}
		slices.Sort(marks)
	case *ast.IfStmt:
		if branch.Init != nil {
			return nil
		}
		for i := l.index[branch] - 1; i > 0; i-- {
			if sets(l.statements[i], branch.Cond) {
				return []string{l.digests[i]}
			}
		}
	}
	return marks
}

// sets reports whether the statement assigns to a name that the condition mentions.
func sets(statement ast.Node, condition ast.Expr) bool {
	assignment, ok := statement.(*ast.AssignStmt)
	if !ok {
		return false
	}
	for n := range ast.Preorder(condition) {
		used, ok := n.(*ast.Ident)
		if ok && slices.ContainsFunc(assignment.Lhs, func(set ast.Expr) bool { return types.ExprString(set) == used.Name }) {
			return true
		}
	}
	return false
}

// label returns what names a function literal in a table or a call: its key, or a leading constant.
func label(n ast.Node) ast.Node {
	var list []ast.Expr
	switch n := n.(type) {
	case *ast.KeyValueExpr:
		return n.Key
	case *ast.CompositeLit:
		list = n.Elts
	case *ast.CallExpr:
		list = n.Args
	}
	if len(list) == 0 {
		return nil
	}
	first := list[0]
	if field, ok := first.(*ast.KeyValueExpr); ok {
		first = field.Value
	}
	if _, ok := first.(*ast.BasicLit); ok {
		return first
	}
	return nil
}

// A text is the content of a file.
type text struct {
	file    *token.File
	content []byte
}

// head returns the code of a node without the statements in it.
func (t text) head(n ast.Node) string {
	var code []byte
	from, end := n.Pos(), headEnd(n)
	ast.Inspect(n, func(part ast.Node) bool {
		if part == nil || part.Pos() >= end {
			return false
		}
		literal, ok := part.(*ast.FuncLit)
		if ok {
			code = append(code, t.between(from, literal.Body.Lbrace+1)...)
			from = literal.Body.Rbrace
		}
		return !ok
	})
	return shorten(source.Unwrapped(string(append(code, t.between(from, end)...))))
}

func headEnd(n ast.Node) token.Pos {
	switch n := n.(type) {
	case *ast.IfStmt:
		return n.Body.Pos()
	case *ast.ForStmt:
		return n.Body.Pos()
	case *ast.RangeStmt:
		return n.Body.Pos()
	case *ast.SwitchStmt:
		return n.Body.Pos()
	case *ast.TypeSwitchStmt:
		return n.Body.Pos()
	case *ast.SelectStmt:
		return n.Body.Pos()
	case *ast.CaseClause:
		return n.Colon + 1
	case *ast.CommClause:
		return n.Colon + 1
	}
	return n.End()
}

func (t text) restOfLine(pos token.Pos) string {
	line, _, _ := bytes.Cut(t.between(pos, token.Pos(t.file.Base()+t.file.Size())), []byte("\n"))
	return shorten(source.Code(string(line)))
}

func (t text) between(from, to token.Pos) []byte {
	end := min(t.file.Offset(to), len(t.content))
	return t.content[min(t.file.Offset(from), end):end]
}

// shorten keeps a line of the baseline legible, and an edit far down a long statement from changing it.
func shorten(code string) string {
	const limit = 200
	runes := []rune(code)
	return string(runes[:min(len(runes), limit)])
}
