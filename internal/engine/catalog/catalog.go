// Package catalog knows the functions that a package can call: which of them
// matter to cancellation, and their sketches, which it makes on demand.
package catalog

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A Catalog holds the functions of one package and the summaries of its imports.
type Catalog struct {
	fset      *token.FileSet
	pkg       *types.Package
	info      *types.Info
	lower     *lower.Package
	funcs     []*Func // by position
	byName    map[string]*Func
	imports   []*sketch.Summary
	ignored   []*ignoredFile
	mentioned map[mention]bool // in them
	users     map[types.Object][]*Func
	filled    map[*types.Var]string     // the one implementation of a field or variable, or "" if there are several
	entries   map[*types.Var][]ast.Expr // what each local log entry is given
}

// A Func is a function, or the initializer of a package variable.
type Func struct {
	Name   string
	Traits sketch.Traits

	InTest      bool // it is in a test file
	ServesTests bool // it is in no test file, but has a test in hand, or only such functions use it

	file *ast.File
	node ast.Node // *ast.FuncDecl or *ast.ValueSpec
	init *types.Initializer
	from *sketch.Summary // for a function of another package

	survey
	calls   int   // of it, in the package, apart from tests
	host    *Func // that last calls it, by a statement of its own
	sketch  *sketch.Func
	lowered bool
}

// New lists the functions of a package.
func New(fset *token.FileSet, pkg *types.Package, info *types.Info, files []*ast.File, imports []*sketch.Summary) *Catalog {
	c := &Catalog{
		fset: fset, pkg: pkg, info: info, imports: imports,
		byName: map[string]*Func{}, mentioned: map[mention]bool{}, filled: map[*types.Var]string{}, entries: map[*types.Var][]ast.Expr{},
	}
	c.lower = lower.New(fset, pkg, info, c)
	inits := map[ast.Expr]*types.Initializer{}
	for _, init := range info.InitOrder {
		inits[init.Rhs] = init
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			c.declare(file, decl, inits)
		}
	}
	slices.SortStableFunc(c.funcs, func(a, b *Func) int { return cmp.Compare(a.Pos(), b.Pos()) })
	return c
}

// Survey reads every function, each under guard. It must come before any question.
func (c *Catalog) Survey(guard func(f *Func, work func())) {
	c.markTests()
	for _, f := range c.funcs {
		guard(f, func() { c.read(f) })
	}
	for _, f := range c.funcs {
		guard(f, func() { c.resolveFieldCalls(f) })
	}
	c.seeThroughForwarders()
	c.propagate(guard)
}

func (c *Catalog) declare(file *ast.File, decl ast.Decl, inits map[ast.Expr]*types.Initializer) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if obj, ok := c.info.Defs[decl.Name].(*types.Func); ok && decl.Body != nil {
			f := &Func{Name: c.lower.FuncName(obj), file: file, node: decl}
			c.funcs, c.byName[f.Name] = append(c.funcs, f), f
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok {
				for _, value := range spec.Values {
					if init := inits[value]; init != nil {
						c.funcs = append(c.funcs, &Func{Name: c.lower.GlobalName(init.Lhs[0]), file: file, node: spec, init: init})
					}
				}
			}
		}
	}
}

// NeverEnds reports whether a type of this package has a Done method that only gives nil, as that of a detached context does.
func (c *Catalog) NeverEnds(typeName string) bool {
	done := c.byName[typeName+".Done"]
	if done == nil {
		return false
	}
	decl, ok := done.node.(*ast.FuncDecl)
	if !ok || c.countStatements(decl.Body) != 1 {
		return false
	}
	ret, ok := decl.Body.List[len(decl.Body.List)-1].(*ast.ReturnStmt)
	return ok && len(ret.Results) == 1 && c.info.Types[ret.Results[0]].IsNil()
}

// Pos returns where the function starts, or NoPos if it is another package's.
func (f *Func) Pos() token.Pos {
	if f.node == nil {
		return token.NoPos
	}
	return f.node.Pos()
}

// Roots returns the functions in which a defect can show, callees first.
func (c *Catalog) Roots() []*Func {
	var roots []*Func
	seen := map[*Func]bool{}
	var visit func(*Func)
	visit = func(f *Func) {
		if f.root && !seen[f] {
			seen[f] = true
			for _, callee := range f.callees {
				visit(callee)
			}
			roots = append(roots, f)
		}
	}
	for _, f := range c.funcs {
		visit(f)
	}
	return roots
}

// Lookup returns the named function, or nil if nothing is known of it.
func (c *Catalog) Lookup(name string) *Func {
	f, ok := c.byName[name]
	if ok {
		return f
	}
	for _, summary := range c.imports {
		traits, sketched := summary.Lookup(name)
		if sketched || traits != 0 {
			f = &Func{Name: name, Traits: traits, survey: survey{distance: far, takesContext: true}}
		}
		if sketched {
			f.from, f.distance = summary, 1
			break
		}
	}
	c.byName[name] = f
	return f
}

// Host returns the function of which f is just a part, or nil: f is private, is not large,
// gives no result, and has one call, which is a plain statement.
func (f *Func) Host() *Func {
	if decl, ok := f.node.(*ast.FuncDecl); !ok || f.calls != 1 || f.host == f || decl.Name.IsExported() || decl.Type.Results != nil || f.size > maxInlined || f.distance == far && !f.root && !f.IsSmall() {
		return nil
	}
	return f.host
}

// Sketch returns the sketch of f, or nil if it cannot have one.
func (c *Catalog) Sketch(f *Func) *sketch.Func {
	if !f.lowered {
		f.lowered = true
		switch node := f.node.(type) {
		case *ast.FuncDecl:
			f.sketch = c.lower.Func(f.file, node)
		case *ast.ValueSpec:
			f.sketch = c.lower.Initializer(f.file, node, f.init)
		default:
			if f.from != nil {
				f.sketch = f.from.Func(f.Name)
			}
		}
	}
	return f.sketch
}

// Release frees the sketches of the package's own functions.
func (c *Catalog) Release() {
	for _, f := range c.funcs {
		f.sketch, f.lowered = nil, false
	}
}

// Object returns the field, variable or function with the given name, if the
// package mentions it.
func (c *Catalog) Object(name string) types.Object { return c.lower.Object(name) }
