package rewrite

import (
	"fmt"
	"go/ast"
	"strings"

	"golang.org/x/tools/go/ast/edge"
)

// LogPackage is imported by a file that has been given log lines.
const LogPackage = "log"

// addLogLines puts a log line before most statements, and many at the start of the function.
// Some functions log through the standard library, and the others through an interface of their own.
func addLogLines(f *function) {
	decl := f.decl.Node().(*ast.FuncDecl)
	if decl.Body == nil || len(decl.Body.List) == 0 {
		return
	}
	logger := freshName(addedPrefix, decl.Pos())
	if f.random.IntN(2) == 0 {
		f.insert(f.file.Name.End(), fmt.Sprintf("; import %s %q", logger, LogPackage))
	} else {
		f.insert(decl.End(), fmt.Sprintf("\n\nvar %s interface{ Printf(string, ...any) }", logger))
	}
	line := logger + `.Printf("step %d of %s", 1, "the job"); `
	const many = 40
	f.insert(decl.Body.List[0].Pos(), strings.Repeat(line, many))
	for at := range f.decl.Preorder() {
		if kind := at.ParentEdgeKind(); kind != edge.BlockStmt_List && kind != edge.CommClause_Body && kind != edge.CaseClause_Body {
			continue
		}
		if !is[*ast.CaseClause](at) && !is[*ast.CommClause](at) && f.often() {
			f.insert(at.Node().Pos(), line)
		}
	}
}
