package passes

import (
	"go/ast"
	"go/build"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/catalog"
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// engine is the only analyzer that a dependency needs: it exports the package's summary.
var engine = &analysis.Analyzer{
	Name:       "cancellintengine",
	Doc:        "summarise what a package's functions do with contexts, timers, tasks and permits",
	FactTypes:  []analysis.Fact{new(sketch.Summary)},
	ResultType: reflect.TypeFor[func() *flow.Package](),
	Run: func(pass *analysis.Pass) (any, error) {
		var imports []*sketch.Summary
		for _, imported := range pass.Pkg.Imports() {
			if summary := new(sketch.Summary); pass.ImportPackageFact(imported, summary) {
				imports = append(imports, summary)
			}
		}
		load := func() *flow.Package {
			functions := catalog.New(pass.Fset, pass.Pkg, pass.TypesInfo, pass.Files, imports)
			if pass.ReadFile != nil { // not every driver offers it
				functions.SetIgnored(pass.IgnoredFiles, pass.ReadFile)
			}
			return flow.New(functions)
		}
		if pass.Pkg.Name() == "main" || isStandard(pass) || holdsOnlyMessages(pass) {
			return load, nil
		}
		pkg := load()
		if summary := pkg.Summary(); summary != nil {
			pass.ExportPackageFact(summary)
		}
		return func() *flow.Package { return pkg }, nil
	},
}

// holdsOnlyMessages disregards tests, so that a package has the same fact with and without them.
func holdsOnlyMessages(pass *analysis.Pass) bool {
	return !slices.ContainsFunc(pass.Files, func(file *ast.File) bool {
		return !catalog.HoldsOnlyMessages(file) && !strings.HasSuffix(pass.Fset.File(file.FileStart).Name(), "_test.go")
	})
}

// isStandard reports whether the package is Go's own, which has models and no facts.
func isStandard(pass *analysis.Pass) bool {
	if !models.Standard(pass.Pkg.Path()) || len(pass.Files) == 0 {
		return false
	}
	if pass.Module != nil && pass.Module.Path != "" {
		return pass.Module.Path == "std" || pass.Module.Path == "cmd"
	}
	rel, err := filepath.Rel(build.Default.GOROOT, pass.Fset.Position(pass.Files[0].Package).Filename)
	return err == nil && filepath.IsLocal(rel)
}
