package syntax

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"
)

// A disk holds what an edit must know of a package's files beyond their syntax trees. It is read on demand.
type disk struct {
	read    func(string) ([]byte, error)
	texts   map[*token.File]string
	names   map[naming]map[ast.Node]string
	answers map[question]bool
	ignored func() map[string]bool // the names that are declared in files which this build leaves out
}

func newDisk(pass *analysis.Pass) *disk {
	return &disk{
		read:    pass.ReadFile,
		texts:   map[*token.File]string{},
		names:   map[naming]map[ast.Node]string{},
		answers: map[question]bool{},
		ignored: sync.OnceValue(func() map[string]bool { return ignoredNames(pass) }),
	}
}

// A question is one that each finding in a function asks of all its code.
type question struct {
	what string
	of   ast.Node
}

// holds reports whether pick picks a part of n. It looks only the first time.
func (p Package) holds(what string, n ast.Node, pick func(ast.Node) bool) bool {
	answer, known := p.disk.answers[question{what, n}]
	if !known {
		answer = contains(n, pick)
		p.disk.answers[question{what, n}] = answer
	}
	return answer
}

func ignoredNames(pass *analysis.Pass) map[string]bool {
	names := map[string]bool{}
	for _, name := range pass.IgnoredFiles {
		if !strings.HasSuffix(name, ".go") {
			continue
		}
		// A file that cannot be read or parsed is part of no build that works.
		text, err := pass.ReadFile(name)
		if err != nil {
			continue
		}
		file, _ := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if file == nil || file.Name.Name != pass.Pkg.Name() {
			continue
		}
		for _, decl := range file.Decls {
			for _, id := range declaredBy(decl) {
				names[id.Name] = true
			}
		}
	}
	return names
}

// declaredBy returns the names that a declaration adds to its package.
func declaredBy(decl ast.Decl) (ids []*ast.Ident) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			ids = append(ids, decl.Name)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.ValueSpec:
				ids = append(ids, spec.Names...)
			case *ast.TypeSpec:
				ids = append(ids, spec.Name)
			}
		}
	}
	return ids
}

// text returns the bytes that the file round pos was parsed from, or "" if they cannot be had.
func (p Package) text(pos token.Pos) string {
	if p.disk == nil || p.disk.read == nil || p.File(pos) == nil {
		return ""
	}
	file := p.Fset.File(pos)
	text, known := p.disk.texts[file]
	if !known {
		if data, err := p.disk.read(file.Name()); err == nil && len(data) == file.Size() {
			text = string(data)
		}
		p.disk.texts[file] = text
	}
	return text
}

// CanEdit reports whether the text of the file round pos is at hand. Edits are made only where it is.
func (p Package) CanEdit(pos token.Pos) bool { return p.text(pos) != "" }
