// Package lower turns functions into sketches by way of SSA. It builds SSA for
// one declaration at a time, so a function that nobody asks for costs nothing.
package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A Package lowers the declarations of one package.
type Package struct {
	*Names
	pkg    *types.Package
	info   *types.Info
	fset   *token.FileSet
	oracle Oracle
	progs  map[ssa.BuilderMode]*ssa.Program
	built  int
	fates  map[token.Pos]sketch.Flags // of the calls in the latest declaration, by their opening parenthesis
}

// An Oracle knows what one declaration does not show.
type Oracle interface {
	// NeverReturns reports whether every call of fn ends its path.
	NeverReturns(fn *types.Func) bool
	// Fate returns sketch.Exits, sketch.MayNotReturn or zero.
	Fate(call *ast.CallExpr) sketch.Flags
	// NeverEnds reports whether a context of the named type is detached.
	NeverEnds(typeName string) bool
}

// New returns a Package.
func New(fset *token.FileSet, pkg *types.Package, info *types.Info, oracle Oracle) *Package {
	return &Package{Names: NewNames(), pkg: pkg, info: info, fset: fset, oracle: oracle, progs: map[ssa.BuilderMode]*ssa.Program{}}
}

// Func returns the sketch of a function, or nil if its gotos are too tangled.
func (p *Package) Func(file *ast.File, decl *ast.FuncDecl) *sketch.Func {
	obj := p.info.Defs[decl.Name].(*types.Func)

	// SSA hands out only plain, named functions, so the declaration is
	// presented as one, with its receiver as the first parameter.
	sig := obj.Signature()
	vars, fields := slices.Collect(sig.Params().Variables()), decl.Type.Params.List
	if decl.Recv != nil {
		vars, fields = append([]*types.Var{sig.Recv()}, vars...), slices.Concat(decl.Recv.List, fields)
	}
	plain := &ast.FuncDecl{
		Name: &ast.Ident{Name: "f", NamePos: decl.Name.Pos()},
		Type: &ast.FuncType{Func: decl.Type.Func, Params: &ast.FieldList{List: fields}, Results: decl.Type.Results},
		Body: decl.Body,
	}
	sig = types.NewSignatureType(nil, nil, nil, types.NewTuple(vars...), sig.Results(), sig.Variadic())
	defs := map[*ast.Ident]types.Object{plain.Name: types.NewFunc(obj.Pos(), p.pkg, "f", sig)}
	built := p.build(file, plain, defs, nil).Func("f")
	defer release(built)
	return p.function(built, p.FuncName(obj), decl)
}

// Initializer returns the sketch of the code that sets a package variable.
func (p *Package) Initializer(file *ast.File, spec *ast.ValueSpec, init *types.Initializer) *sketch.Func {
	decl := &ast.GenDecl{Tok: token.VAR, Specs: []ast.Spec{spec}}
	built := p.build(file, decl, map[*ast.Ident]types.Object{}, []*types.Initializer{init}).Func("init")
	defer release(built)
	return p.function(built, p.GlobalName(init.Lhs[0]), init.Rhs)
}

// release frees the body of a function, since a program keeps every package that was made in it.
func release(fn *ssa.Function) {
	fn.Params, fn.Locals, fn.Blocks, fn.Recover, fn.AnonFuncs = nil, nil, nil, nil, nil
}

// build makes a package of the one declaration. It is a twin of the real one,
// whose members come from their types alone and serve every reference.
func (p *Package) build(file *ast.File, decl ast.Decl, defs map[*ast.Ident]types.Object, inits []*types.Initializer) *ssa.Package {
	var imported []*types.Package
	p.fates = map[token.Pos]sketch.Flags{}
	ast.Inspect(decl, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			if obj, ok := p.info.Defs[n]; ok {
				defs[n] = obj
			} else if pkg := packageOfMember(p.info.Uses[n]); pkg != nil && !slices.Contains(imported, pkg) {
				imported = append(imported, pkg)
			}
		case *ast.CallExpr:
			if fate := p.oracle.Fate(n); fate != 0 {
				p.fates[n.Lparen] = fate
			}
		}
		return true
	})
	alone := &ast.File{Name: file.Name, Decls: []ast.Decl{decl}}
	info := *p.info
	info.Defs, info.InitOrder = defs, inits
	info.FileVersions = map[*ast.File]string{alone: p.info.FileVersions[file]}
	mode := ssa.BareInits
	if len(defs) > manyNames {
		mode |= ssa.NaiveForm
	}
	prog := p.program(mode, imported)
	built := prog.CreatePackage(types.NewPackage(p.pkg.Path(), p.pkg.Name()), []*ast.File{alone}, &info, false)

	// A build that panics leaves shared functions half made, and later builds would wait for them for ever.
	delete(p.progs, mode)
	built.Build()
	p.progs[mode] = prog
	return built
}

// A program keeps some kilobytes for each package that was made in it, so it is replaced now and then.
const buildsPerProgram = 3000

// program returns the program that builds in a mode, and makes some packages known to it.
func (p *Package) program(mode ssa.BuilderMode, imported []*types.Package) *ssa.Program {
	if p.built++; p.built%buildsPerProgram == 0 {
		clear(p.progs)
	}
	prog := p.progs[mode]
	if prog == nil {
		prog = ssa.NewProgram(p.fset, mode)
		prog.SetNoReturn(p.oracle.NeverReturns)
	}
	for _, pkg := range append(imported, p.pkg) {
		if prog.Package(pkg) == nil {
			prog.CreatePackage(pkg, nil, nil, true)
		}
	}
	return prog
}

// packageOfMember returns the package of a function or package variable, or nil for anything else.
func packageOfMember(obj types.Object) *types.Package {
	switch obj.(type) {
	case *types.Func, *types.Var:
		if pkg := obj.Pkg(); pkg != nil && obj.Parent() == pkg.Scope() {
			return pkg
		}
	}
	return nil
}
