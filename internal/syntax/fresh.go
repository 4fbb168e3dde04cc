package syntax

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"
)

// A naming is the handing out of names like base in one function.
type naming struct {
	body *ast.BlockStmt
	base string
}

// freshName returns the name for one site. Each site of the function that could need such a name is
// given its own, in order, whether or not it has a fix. So any of their fixes can be applied together.
func (p Package) freshName(site ast.Node, base string, isSite func(ast.Node) bool) string {
	_, body := p.Function(site.Pos())
	key := naming{body, base}
	if p.disk.names[key] == nil {
		taken := map[string]bool{}
		for n := range ast.Preorder(p.declaration(site.Pos())) {
			if id, ok := n.(*ast.Ident); ok {
				taken[id.Name] = true
			}
		}
		names, name, count := map[ast.Node]string{}, base, 1
		ast.Inspect(body, func(n ast.Node) bool {
			if isSite(n) {
				for ; taken[name]; name = base + strconv.Itoa(count) {
					count++
				}
				names[n], taken[name] = name, true
			}
			_, isLiteral := n.(*ast.FuncLit)
			return !isLiteral
		})
		p.disk.names[key] = names
	}
	return p.disk.names[key][site]
}

// CancelName returns a name for the cancel function that an assignment discards.
func (p Package) CancelName(assign ast.Stmt) string {
	return p.freshName(assign, "cancel", func(n ast.Node) bool {
		targets, _ := Sides(n)
		return len(targets) == 2 && IsBlank(targets[1]) && p.IsContext(targets[0])
	})
}

// hasStrayBreak reports whether n is a loop with a case of a select that ends in a bare break.
func (p Package) hasStrayBreak(n ast.Node) bool {
	return Body(n) != nil && contains(n, func(clause *ast.CommClause) bool {
		return StrayBreak(clause) != nil && p.Loop(clause.Pos()) == n
	})
}

// Imported returns the name by which code at pos can refer to the first of its file's imports that pick picks, or "".
func (p Package) Imported(pos token.Pos, pick func(*types.Package) bool) string {
	for _, spec := range p.File(pos).Imports {
		if name := p.Info.PkgNameOf(spec); name != nil && pick(name.Imported()) && p.lookup(name.Name(), pos) == name {
			return name.Name()
		}
	}
	return ""
}

// Import returns the edit that imports a top-level package of the standard library for the code at pos.
// It is the same for every place in a file. It fails if the name is taken, in this build or another.
func (p Package) Import(pos token.Pos, path string) (edit analysis.TextEdit, ok bool) {
	file, quoted := p.File(pos), strconv.Quote(path)
	if p.lookup(path, pos) != nil || p.disk.ignored()[path] || len(file.Imports) == 0 {
		return edit, false
	}
	decl, _ := Enclosing[*ast.GenDecl](p, file.Imports[0].Pos())
	ownsLine := func(spec ast.Spec) bool { return p.OwnsLines(spec) }
	if !decl.Lparen.IsValid() || slices.IndexFunc(decl.Specs, ownsLine) != 0 {
		if !p.OwnsLines(decl) {
			return edit, false
		}
		return p.After(decl, "import "+quoted), true
	}
	previous := file.Imports[0]
	if previous.Path.Value > quoted {
		end := p.lineEnd(decl.Lparen + 1)
		return Insert(end, p.newline(decl.Lparen)+p.indent(previous.Pos())+quoted), end.IsValid()
	}
	for _, spec := range decl.Specs[1:] {
		next := spec.(*ast.ImportSpec)
		if next.Path.Value < quoted && p.line(next.Pos()) == p.line(previous.Pos())+1 && ownsLine(next) {
			previous = next
		}
	}
	return p.After(previous, quoted), true
}
