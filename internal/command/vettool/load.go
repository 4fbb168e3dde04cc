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

	"github.com/cancellint/cancellint/internal/command/narrow"
	"github.com/cancellint/cancellint/internal/engine/lower"
	"github.com/cancellint/cancellint/internal/engine/promise"
)

// load parses and type-checks the package, and returns what all its passes have in common.
func (u *unit) load(forRules bool) (*analysis.Pass, error) {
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
		Importer:  renamingImporter{importer.ForCompiler(pass.Fset, u.Compiler, u.exportData(pass.Files, forRules)), u.ImportMap},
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

// exportData opens the types of imports. A rule may look up any member of one, and so may the check of a user's model.
// Facts and outlines rest only on the members that the files name, and on the twins of those.
func (u *unit) exportData(files []*ast.File, forRules bool) importer.Lookup {
	var narrowed *narrow.Opener
	if !forRules {
		narrowed = narrow.For(files, u.ImportMap, lower.TwinSuffixes)
	}
	return func(path string) (io.ReadCloser, error) {
		switch archive, ok := u.PackageFile[path]; {
		case !ok:
			return nil, fmt.Errorf("the go command gave no types for %q", path)
		case forRules, promise.Concerns(path):
			return os.Open(archive)
		default:
			return narrowed.Open(path, archive)
		}
	}
}

// A renamingImporter knows the package that each import stands for, as in a vendor directory.
type renamingImporter struct {
	types.Importer
	paths map[string]string
}

func (i renamingImporter) Import(path string) (*types.Package, error) {
	return i.Importer.Import(cmp.Or(i.paths[path], path))
}
