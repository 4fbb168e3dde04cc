package catalog

import (
	"bytes"
	"encoding/gob"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"slices"
	"testing"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

var standard = importer.Default()

// A program is packages of one file each, added in the order of their imports.
// As under go vet, each gets the facts of its direct imports only, by way of gob.
type program struct {
	t        *testing.T
	packages map[string]*types.Package
	facts    map[*types.Package]*sketch.Summary
}

func newProgram(t *testing.T) *program {
	return &program{t, map[string]*types.Package{}, map[*types.Package]*sketch.Summary{}}
}

func (p *program) Import(path string) (*types.Package, error) {
	if pkg := p.packages[path]; pkg != nil {
		return pkg, nil
	}
	return standard.Import(path)
}

func unguarded(_ *Func, work func()) { work() }

// add surveys a package. An ignored file with no text cannot be read.
func (p *program) add(path, source string, ignored map[string]string) *Catalog {
	p.t.Helper()
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", source, 0)
	p.check(err)
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
		Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Implicits: map[ast.Node]types.Object{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	pkg, err := (&types.Config{Importer: p}).Check(path, fset, []*ast.File{file}, info)
	p.check(err)
	var imports []*sketch.Summary
	for _, imported := range pkg.Imports() {
		if fact := p.facts[imported]; fact != nil {
			imports = append(imports, fact)
		}
	}
	c := New(fset, pkg, info, []*ast.File{file}, imports)
	c.SetIgnored(slices.Sorted(maps.Keys(ignored)), func(name string) ([]byte, error) {
		if ignored[name] == "" {
			return nil, fs.ErrPermission
		}
		return []byte(ignored[name]), nil
	})
	c.Survey(unguarded)
	p.packages[path] = pkg
	if summary := c.Summary(unguarded); summary != nil {
		var wire bytes.Buffer
		p.facts[pkg] = new(sketch.Summary)
		p.check(gob.NewEncoder(&wire).Encode(summary))
		p.check(gob.NewDecoder(&wire).Decode(p.facts[pkg]))
	}
	return c
}

func (p *program) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// lowerAll lowers every function, which gives its fields and variables their names.
func lowerAll(c *Catalog) {
	for _, f := range c.funcs {
		c.Sketch(f)
	}
}
