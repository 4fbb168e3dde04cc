// Package enginetest builds graphs from a few lines of source, for tests.
package enginetest

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/catalog"
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/syntax"
)

// Path is the import path of every source.
const Path = "example.com/source"

// A Source is a package of one file, type-checked and surveyed.
type Source struct {
	Syntax  syntax.Package
	Catalog *catalog.Catalog
	Package *flow.Package

	t     testing.TB
	lines []string
}

// Load reads declarations. Without a package clause, they get one, and imports for the usual standard packages.
func Load(t testing.TB, source string) *Source {
	t.Helper()
	return LoadFile(t, "source.go", source)
}

// LoadFile is Load for a file whose name matters, as that of a test does.
func LoadFile(t testing.TB, name, source string) *Source {
	t.Helper()
	if !packageClause.MatchString(source) {
		source = "package source; " + ImportsOf(source) + source
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, name, source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	files, info := []*ast.File{file}, NewInfo()
	pkg, err := (&types.Config{Importer: Standard}).Check(Path, fset, files, info)
	if err != nil {
		t.Fatal(err)
	}
	s := &Source{t: t, lines: strings.Split(source, "\n")}
	s.Syntax = syntax.Of(&analysis.Pass{Fset: fset, Files: files, Pkg: pkg, TypesInfo: info})
	s.Catalog = catalog.New(fset, pkg, info, files, nil)
	s.Package = flow.New(s.Catalog)
	return s
}

// Graph returns the graph of a function, such as "F", or of a method, such as "T.M".
func (s *Source) Graph(name string) *flow.Graph {
	s.t.Helper()
	g := s.Package.Graph(Path + "." + name)
	if g == nil {
		s.t.Fatalf("%s has no graph", name)
	}
	return g
}

// Nodes returns the events of g with one operation, on the lines that end in the comment "// mark".
func (s *Source) Nodes(g *flow.Graph, op flow.Op, mark string) []*flow.Node {
	return slices.DeleteFunc(slices.Clone(g.All(op)), func(n *flow.Node) bool {
		return !strings.HasSuffix(s.Line(n.Pos()), "// "+mark)
	})
}

// Node returns the first of Nodes, and fails the test if there is none.
func (s *Source) Node(g *flow.Graph, op flow.Op, mark string) *flow.Node {
	s.t.Helper()
	nodes := s.Nodes(g, op, mark)
	if len(nodes) == 0 {
		s.t.Fatalf("%s has no event with operation %d on a line marked %q", g.Func.Name, op, mark)
	}
	return nodes[0]
}

// Line returns the line of source that holds pos, without its indentation, or "".
func (s *Source) Line(pos token.Pos) string {
	if !pos.IsValid() {
		return ""
	}
	return strings.TrimSpace(s.lines[s.Syntax.Fset.Position(pos).Line-1])
}

var (
	packageClause = regexp.MustCompile(`(?m)^package `)
	usualImports  = strings.Fields("context database/sql errors flag fmt io log net net/http os os/exec os/signal strings sync sync/atomic testing time")
)

// ImportsOf returns, on one line, imports for the usual standard packages that a source mentions.
func ImportsOf(source string) string {
	var imports strings.Builder
	for _, imported := range usualImports {
		if regexp.MustCompile(`[^.\w]` + path.Base(imported) + `\.[A-Z]`).MatchString(source) {
			fmt.Fprintf(&imports, "import %q; ", imported)
		}
	}
	return imports.String()
}

// A sharedImporter reads each package once for all tests.
type sharedImporter struct {
	sync.Mutex
	from types.Importer
}

// Standard imports the standard library.
var Standard types.Importer = &sharedImporter{from: importer.Default()}

func (i *sharedImporter) Import(path string) (*types.Package, error) {
	i.Lock()
	defer i.Unlock()
	return i.from.Import(path)
}

// NewInfo returns an Info that records all that the engine needs.
func NewInfo() *types.Info {
	return &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Instances:    map[*ast.Ident]types.Instance{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
}
