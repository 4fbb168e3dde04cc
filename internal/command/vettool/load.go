package vettool

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"

	"golang.org/x/tools/go/analysis"
)

// load parses and type-checks the package, and returns what all its passes have in common.
func (u *unit) load() (*analysis.Pass, error) {
	pass := &analysis.Pass{
		Fset: token.NewFileSet(), TypesSizes: types.SizesFor("gc", build.Default.GOARCH),
		OtherFiles: u.NonGoFiles, IgnoredFiles: u.IgnoredFiles, Module: u.Module, ReadFile: os.ReadFile,
	}
	for _, name := range u.GoFiles {
		file, err := parser.ParseFile(pass.Fset, name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		pass.Files = append(pass.Files, file)
	}
	config := types.Config{
		Importer:  renamingImporter{importer.ForCompiler(pass.Fset, u.Compiler, u.openExportData), u.ImportMap},
		Sizes:     pass.TypesSizes,
		GoVersion: u.GoVersion,
	}
	pass.TypesInfo = infoFor(pass.Files)
	var err error
	pass.Pkg, err = config.Check(u.ImportPath, pass.Fset, pass.Files, pass.TypesInfo)
	return pass, err
}

// infoFor gives the large maps their room at once: growing them is a good part of the cost of type-checking.
func infoFor(files []*ast.File) *types.Info {
	var expressions, names, selectors int
	for _, file := range files {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n.(type) {
			case *ast.Ident:
				names++
			case *ast.SelectorExpr:
				selectors++
			case ast.Expr:
				expressions++
			}
			return true
		})
	}
	const namesPerDeclared = 6
	declared := names / namesPerDeclared
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, expressions+names-declared-selectors/2),
		Defs:         make(map[*ast.Ident]types.Object, declared),
		Uses:         make(map[*ast.Ident]types.Object, names-declared),
		Selections:   make(map[*ast.SelectorExpr]*types.Selection, selectors/2),
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		FileVersions: map[*ast.File]string{},
	}
}

func (u *unit) openExportData(path string) (io.ReadCloser, error) {
	file, ok := u.PackageFile[path]
	if !ok {
		return nil, fmt.Errorf("the go command gave no types for %q", path)
	}
	return os.Open(file)
}

// A renamingImporter knows the package that each import stands for, as in a vendor directory.
type renamingImporter struct {
	types.Importer
	paths map[string]string
}

func (i renamingImporter) Import(path string) (*types.Package, error) {
	return i.Importer.Import(cmp.Or(i.paths[path], path))
}
