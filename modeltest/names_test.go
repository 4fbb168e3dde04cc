package modeltest

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/cancellint/cancellint/internal/engine/models"
)

// A row of the models' tables pairs every owner with every member, and not all pairs need exist.
type row struct{ owners, members []string }

func TestModelsNameRealFunctions(t *testing.T) {
	rows := modelRows(t)
	libs := loadLibraries(t, rows)
	matches := map[string]bool{} // by owner, over all rows, since rows share their lists of owners
	for _, r := range rows {
		for _, member := range r.members {
			exists := false
			for _, owner := range r.owners {
				if fn := libs.lookup(owner, member); fn != nil {
					exists, matches[owner] = true, true
					checkFunction(t, libs, owner, fn)
				}
			}
			if !exists {
				t.Errorf("none of %s has a %s", r.owners, member)
			}
		}
	}
	for _, r := range rows {
		for _, owner := range r.owners {
			if !matches[owner] {
				t.Errorf("%s has none of the members that are modelled for it", owner)
			}
		}
	}
}

func checkFunction(t *testing.T, libs libraries, owner string, fn *types.Func) {
	name := owner + "." + fn.Name()
	model := models.Of(name)
	if declared := declaredName(fn); models.Of(declared) != model {
		t.Errorf("calls of %s go by the name %s, which lacks its model", name, declared)
	}
	for _, lack := range misfits(model, fn.Signature()) {
		t.Errorf("the model of %s needs %s, but it is %s", name, lack, fn)
	}
	if model.Twin != "" && !libs.hasTwin(fn.Pkg(), model.Twin) {
		t.Errorf("package %s has no %s that takes a context first", fn.Pkg().Path(), model.Twin)
	}
}

// declaredName returns the name under which the engine meets fn. A promoted method keeps that of the embedded type.
func declaredName(fn *types.Func) string {
	name := "."
	if fn.Pkg() != nil {
		name = fn.Pkg().Path() + "."
	}
	if recv := fn.Origin().Signature().Recv(); recv != nil {
		owner := recv.Type()
		if pointer, ok := owner.(*types.Pointer); ok {
			owner = pointer.Elem()
		}
		name += owner.(*types.Named).Obj().Name() + "."
	}
	return name + fn.Name()
}

// modelRows reads the tables from their source, since package models keeps them to itself.
func modelRows(t *testing.T) []row {
	pkg := load(t, packages.LoadSyntax, "github.com/cancellint/cancellint/internal/engine/models")[0]
	rowType := pkg.Types.Scope().Lookup("row").Type()
	words := func(e ast.Expr) []string { return strings.Fields(constant.StringVal(pkg.TypesInfo.Types[e].Value)) }
	var rows []row
	for _, file := range pkg.Syntax {
		for n := range ast.Preorder(file) {
			if lit, ok := n.(*ast.CompositeLit); ok && pkg.TypesInfo.TypeOf(lit) == rowType {
				owners := slices.DeleteFunc(words(lit.Elts[0]), func(owner string) bool { return slices.Contains(unchecked, owner) })
				if len(owners) > 0 {
					rows = append(rows, row{owners, words(lit.Elts[1])})
				}
			}
		}
	}
	if len(rows) == 0 {
		t.Fatal("found no rows in package models")
	}
	return rows
}

func load(t *testing.T, mode packages.LoadMode, paths ...string) []*packages.Package {
	pkgs, err := packages.Load(&packages.Config{Mode: mode}, paths...)
	if err != nil {
		t.Fatal(err)
	}
	if packages.PrintErrors(pkgs) > 0 {
		t.Fatal("a package does not load; a newly modelled one belongs in libraries_test.go")
	}
	return pkgs
}

// libraries holds scopes by import path. That of the predeclared names has the empty path.
type libraries map[string]*types.Scope

func loadLibraries(t *testing.T, rows []row) libraries {
	var paths []string
	for _, r := range rows {
		for _, owner := range r.owners {
			if path, _ := splitOwner(owner); path != "" {
				paths = append(paths, path)
			}
		}
	}
	libs := libraries{"": types.Universe}
	for _, pkg := range load(t, packages.NeedName|packages.NeedTypes, paths...) {
		libs[pkg.PkgPath] = pkg.Types.Scope()
	}
	return libs
}

func splitOwner(owner string) (path, typeName string) {
	path = models.PackageOf(owner + ".")
	return path, strings.TrimPrefix(owner[len(path):], ".")
}

// lookup returns a function of a package or a method of a type, or nil.
func (l libraries) lookup(owner, member string) *types.Func {
	path, typeName := splitOwner(owner)
	var obj types.Object
	if typeName == "" {
		obj = l[path].Lookup(member)
	} else if named := l[path].Lookup(typeName); named != nil {
		obj, _, _ = types.LookupFieldOrMethod(named.Type(), true, named.Pkg(), member)
	}
	fn, _ := obj.(*types.Func)
	return fn
}

// hasTwin reports whether the package, or one of its types, has such a function.
func (l libraries) hasTwin(pkg *types.Package, twin string) bool {
	return slices.ContainsFunc(append(l[pkg.Path()].Names(), ""), func(typeName string) bool {
		fn := l.lookup(strings.TrimSuffix(pkg.Path()+"."+typeName, "."), twin)
		return fn != nil && param(0, isContext)(fn.Signature())
	})
}
