package rewrite

import (
	"fmt"
	"go/ast"
	"go/token"

	"golang.org/x/tools/go/ast/inspector"
)

// ifToSwitch turns "if c {A} else B" into "switch { case c: A; default: B }".
func ifToSwitch(f *function) {
	for at := range f.decl.Preorder((*ast.IfStmt)(nil)) {
		s := at.Node().(*ast.IfStmt)
		wouldCaptureBreak := some(at, func(inner inspector.Cursor) bool {
			branch, ok := inner.Node().(*ast.BranchStmt)
			return ok && branch.Tok == token.BREAK && branch.Label == nil && !at.Contains(f.target(inner))
		})
		if wouldCaptureBreak || !f.often() {
			continue
		}
		// The outer braces let it follow an else.
		f.replace(s.If, s.If+token.Pos(len("if")), "{ switch")
		f.insert(s.Cond.Pos(), "{ case ")
		f.replace(s.Body.Lbrace, s.Body.Lbrace+1, ":")
		if s.Else != nil {
			f.replace(s.Body.Rbrace, s.Else.Pos(), "\ndefault: ")
			f.insert(s.End(), "}")
		}
		f.insert(s.End(), "}")
	}
}

// forToGoto spells a for statement, with its breaks and continues, in labels and gotos.
func forToGoto(f *function) {
	for at := range f.decl.Preorder((*ast.ForStmt)(nil)) {
		loop := at.Node().(*ast.ForStmt)
		if f.resistsGoto(at) || !f.often() {
			continue
		}
		start := loop.Pos()
		if is[*ast.LabeledStmt](at.Parent()) {
			start = at.Parent().Node().Pos()
		}
		labels := map[token.Token]string{}
		for inner := range at.Preorder((*ast.BranchStmt)(nil)) {
			if branch := inner.Node().(*ast.BranchStmt); f.target(inner) == at {
				name := freshName(branch.Tok.String(), start)
				labels[branch.Tok] = name + ":"
				f.replace(branch.Pos(), branch.End(), "goto "+name)
			}
		}
		again, guard := freshName("again", start), ""
		if loop.Cond != nil {
			guard = "if " + f.text(loop.Cond)
		}
		f.replace(start, loop.Body.Lbrace, fmt.Sprintf("{ %s; %s: %s {", f.text(loop.Init), again, guard))
		f.insert(loop.End(), fmt.Sprintf("; %s %s; goto %s }; %s }", labels[token.CONTINUE], f.text(loop.Post), again, labels[token.BREAK]))
	}
}

// resistsGoto reports whether a goto already uses the loop's label, its header holds
// code that may be rewritten too, or it matters that each pass has its own variables.
func (f *function) resistsGoto(loop inspector.Cursor) bool {
	body := loop.Node().(*ast.ForStmt).Body
	inHeader := func(pos token.Pos) bool { return loop.Node().Pos() <= pos && pos < body.Pos() }
	return some(f.decl, func(at inspector.Cursor) bool {
		switch n := at.Node().(type) {
		case *ast.BranchStmt:
			return n.Tok == token.GOTO && f.target(at) == loop
		case *ast.FuncLit:
			return inHeader(n.Pos())
		case *ast.Ident:
			obj := f.Info.Uses[n]
			return obj != nil && inHeader(obj.Pos()) && (nearest(at) != nearest(loop) || isAddressed(at))
		}
		return false
	})
}

// target returns the statement that a break, continue, goto or fallthrough refers to.
func (f *function) target(at inspector.Cursor) inspector.Cursor {
	branch := at.Node().(*ast.BranchStmt)
	if branch.Label != nil {
		for labeled := range f.decl.Preorder((*ast.LabeledStmt)(nil)) {
			if s := labeled.Node().(*ast.LabeledStmt); f.Info.Defs[s.Label] == f.Info.Uses[branch.Label] {
				return labeled.Child(s.Stmt)
			}
		}
	}
	if branch.Tok == token.CONTINUE {
		return nearest(at, (*ast.ForStmt)(nil), (*ast.RangeStmt)(nil))
	}
	return nearest(at, (*ast.ForStmt)(nil), (*ast.RangeStmt)(nil), (*ast.SwitchStmt)(nil), (*ast.TypeSwitchStmt)(nil), (*ast.SelectStmt)(nil))
}
