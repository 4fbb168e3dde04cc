// Package inprocess runs cancellint's rules on source held in memory, for tools
// and tests that analyse many versions of one package. Each dependency is
// type-checked and summarised once, when it is first needed.
package inprocess

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"
)

// A Program is some packages and their dependencies. It is not safe for concurrent use.
type Program struct {
	Fset *token.FileSet

	// Packages match the patterns, and have no syntax or types. As under go vet,
	// a package with test files stands in for the same package without them.
	Packages []*packages.Package

	parsed   map[string]*ast.File
	imported map[*packages.Package]*types.Package
	broken   map[*packages.Package]error
	facts    map[*types.Package]analysis.Fact
	store    *store
}

// A Unit is one version of a package, type-checked.
type Unit struct {
	Fset  *token.FileSet
	Files []*ast.File
	Types *types.Package
	Info  *types.Info

	program *Program
	listed  *packages.Package
	overlay map[string][]byte
}

// Load lists the packages that match the patterns in dir.
func Load(dir string, tests bool, patterns ...string) (*Program, error) {
	const mode = packages.NeedName | packages.NeedFiles | packages.NeedCompiledGoFiles | packages.NeedImports |
		packages.NeedDeps | packages.NeedModule | packages.NeedTypesSizes | packages.NeedForTest
	listed, err := packages.Load(&packages.Config{Dir: dir, Tests: tests, Mode: mode}, patterns...)
	if err != nil {
		return nil, err
	}
	p := &Program{
		Fset:     token.NewFileSet(),
		parsed:   map[string]*ast.File{},
		imported: map[*packages.Package]*types.Package{},
		broken:   map[*packages.Package]error{},
		facts:    map[*types.Package]analysis.Fact{},
	}
	superseded := map[string]bool{}
	for _, pkg := range listed {
		if pkg.ForTest == pkg.PkgPath {
			superseded[pkg.PkgPath] = true
		}
	}
	for _, pkg := range listed {
		if len(pkg.CompiledGoFiles) > 0 && !superseded[pkg.ID] && !strings.HasSuffix(pkg.ID, ".test") {
			p.Packages = append(p.Packages, pkg)
		}
	}
	if len(p.Packages) == 0 {
		return nil, fmt.Errorf("no packages match %s in %s", strings.Join(patterns, " "), dir)
	}
	return p, nil
}

// Check type-checks a package, reading the files named in overlay from there.
func (p *Program) Check(pkg *packages.Package, overlay map[string][]byte) (*Unit, error) {
	return p.check(pkg, overlay, true)
}

// CheckSource type-checks a new package of one file, which may import the program's packages.
func (p *Program) CheckSource(source []byte) (*Unit, error) {
	const name = "source.go"
	pkg := &packages.Package{
		PkgPath:         "example.com/source",
		CompiledGoFiles: []string{name},
		Imports:         map[string]*packages.Package{},
		TypesSizes:      p.Packages[0].TypesSizes,
	}
	for _, imported := range p.Packages {
		pkg.Imports[imported.PkgPath] = imported
	}
	return p.Check(pkg, map[string][]byte{name: source})
}

func (p *Program) check(pkg *packages.Package, overlay map[string][]byte, bodies bool) (*Unit, error) {
	u := &Unit{Fset: p.Fset, program: p, listed: pkg, overlay: overlay}
	for _, name := range pkg.CompiledGoFiles {
		file, err := p.parse(name, overlay)
		if err != nil {
			return nil, err
		}
		u.Files = append(u.Files, file)
	}
	if bodies {
		u.Info = newInfo()
	}
	config := types.Config{Importer: importer{p, pkg}, Sizes: pkg.TypesSizes, IgnoreFuncBodies: !bodies}
	if pkg.Module != nil && pkg.Module.GoVersion != "" {
		config.GoVersion = "go" + pkg.Module.GoVersion
	}
	var err error
	u.Types, err = config.Check(pkg.PkgPath, p.Fset, u.Files, u.Info)
	return u, err
}

func (p *Program) parse(name string, overlay map[string][]byte) (file *ast.File, err error) {
	const mode = parser.ParseComments | parser.SkipObjectResolution
	if source, ok := overlay[name]; ok {
		return parser.ParseFile(p.Fset, name, source, mode)
	}
	if p.parsed[name] == nil {
		if file, err = parser.ParseFile(p.Fset, name, nil, mode); err != nil {
			return nil, err
		}
		p.parsed[name] = file
	}
	return p.parsed[name], nil
}

func newInfo() *types.Info {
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

// An importer resolves the imports of one package.
type importer struct {
	*Program
	from *packages.Package
}

func (i importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	pkg := i.from.Imports[path]
	if pkg == nil || len(pkg.CompiledGoFiles) == 0 {
		return nil, errors.New("not found")
	}
	if known := i.imported[pkg]; known != nil {
		return known, nil
	}
	if err := i.broken[pkg]; err != nil {
		return nil, err
	}
	imported, fact, err := i.load(pkg)
	if err != nil {
		i.broken[pkg] = err
		return nil, err
	}
	i.imported[pkg], i.facts[imported] = imported, fact
	return imported, nil
}

func (p *Program) load(pkg *packages.Package) (*types.Package, analysis.Fact, error) {
	if p.store == nil || p.store.restsOnMain(pkg) {
		return p.summarise(pkg)
	}
	return p.store.load(p.Fset, pkg, p.summarise)
}

type summariser func(*packages.Package) (*types.Package, analysis.Fact, error)

func (p *Program) summarise(pkg *packages.Package) (_ *types.Package, fact analysis.Fact, err error) {
	hasFacts := pkg.Module != nil // Go's own packages have models instead
	u, err := p.check(pkg, nil, hasFacts)
	if err == nil && hasFacts {
		fact, err = u.Fact()
	}
	if err != nil {
		return nil, nil, err
	}
	for _, name := range pkg.CompiledGoFiles {
		delete(p.parsed, name) // a dependency is read once
	}
	return u.Types, fact, nil
}
