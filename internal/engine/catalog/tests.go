package catalog

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/models"
)

func (c *Catalog) markTests(fset *token.FileSet, files []*ast.File) {
	toolkit, helperFiles := isTestToolkit(fset, files), c.helperFiles()
	for _, f := range c.funcs {
		f.InTest = isTestFile(fset, f.file)
		f.ServesTests = !f.InTest && (toolkit || helperFiles[f.file] || c.takesTest(f) || slices.ContainsFunc(f.file.Imports, isForTests) && c.usesTestPackage(f))
	}
}

func isTestFile(fset *token.FileSet, file *ast.File) bool {
	return strings.HasSuffix(fset.File(file.Package).Name(), "_test.go")
}

// isTestToolkit reports whether a package exists to help tests: a third of its own files import testing.
func isTestToolkit(fset *token.FileSet, files []*ast.File) bool {
	own, helpers := 0, 0
	for _, file := range files {
		if isTestFile(fset, file) {
			continue
		}
		if own++; slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return importPath(spec) == "testing" }) {
			helpers++
		}
	}
	return helpers > 1 && 3*helpers >= own
}

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

func isForTests(spec *ast.ImportSpec) bool { return models.ForTests(importPath(spec)) }

func (c *Catalog) usesTestPackage(f *Func) bool {
	for n := range ast.Preorder(f.node) {
		if id, ok := n.(*ast.Ident); ok {
			if obj := c.info.Uses[id]; obj != nil && obj.Pkg() != nil && models.ForTests(obj.Pkg().Path()) {
				return true
			}
		}
	}
	return false
}

// helperFiles returns the files that exist to help tests: several of their functions, and a fifth of them, take one.
func (c *Catalog) helperFiles() map[*ast.File]bool {
	all, helpers := map[*ast.File]int{}, map[*ast.File]int{}
	for _, f := range c.funcs {
		if all[f.file]++; slices.ContainsFunc(f.file.Imports, isForTests) && c.takesTest(f) {
			helpers[f.file]++
		}
	}
	files := map[*ast.File]bool{}
	for file, n := range helpers {
		files[file] = n > 2 && 5*n >= all[file]
	}
	return files
}

// takesTest reports whether the first parameter of f is a test, or an interface for one as assertions have, or its receiver keeps a test.
func (c *Catalog) takesTest(f *Func) bool {
	decl, ok := f.node.(*ast.FuncDecl)
	if !ok {
		return false
	}
	sig := c.info.Defs[decl.Name].Type().(*types.Signature)
	importsTests := slices.ContainsFunc(f.file.Imports, isForTests)
	if sig.Recv() != nil && importsTests && keepsTest(sig.Recv().Type()) {
		return true
	}
	return sig.Params().Len() > 0 && (importsTests || types.IsInterface(sig.Params().At(0).Type())) && isTest(sig.Params().At(0).Type())
}

func keepsTest(t types.Type) bool {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, ok := t.Underlying().(*types.Struct)
	return ok && slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool { return isTest(field.Type()) })
}

func isTest(t types.Type) bool {
	failNow, _, _ := types.LookupFieldOrMethod(t, false, nil, "FailNow")
	return failNow != nil
}
