package inprocess

import (
	"go/types"
	"os"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/passes"
)

// The analyzers behind the rules, which package passes does not export.
var (
	screening  = passes.Uncancelled.Requires[0]
	inspection = required(screening, func(a *analysis.Analyzer) bool { return a.ResultType == reflect.TypeFor[*report.Outcome]() })
	engine     = required(inspection, func(a *analysis.Analyzer) bool { return len(a.FactTypes) > 0 })
)

func required(by *analysis.Analyzer, wanted func(*analysis.Analyzer) bool) *analysis.Analyzer {
	for !wanted(by) {
		by = by.Requires[0]
	}
	return by
}

// Inspect returns the findings of all rules, strict ones included, before any directive is applied.
func (u *Unit) Inspect() (*report.Outcome, error) {
	result, err := u.run(inspection, func(analysis.Fact) {})
	outcome, _ := result.(*report.Outcome)
	return outcome, err
}

// Fact returns what the package exports to its importers, or nil.
func (u *Unit) Fact() (fact analysis.Fact, err error) {
	_, err = u.run(engine, func(exported analysis.Fact) { fact = exported })
	return fact, err
}

// ReadFile returns what a file holds in this version of the package.
func (u *Unit) ReadFile(name string) ([]byte, error) {
	if source, ok := u.overlay[name]; ok {
		return source, nil
	}
	return os.ReadFile(name)
}

func (u *Unit) run(a *analysis.Analyzer, export func(analysis.Fact)) (any, error) {
	pass := u.pass(a, export)
	for _, earlier := range a.Requires {
		result, err := u.run(earlier, export)
		if err != nil {
			return nil, err
		}
		pass.ResultOf[earlier] = result
	}
	return a.Run(pass)
}

func (u *Unit) pass(a *analysis.Analyzer, export func(analysis.Fact)) *analysis.Pass {
	pass := &analysis.Pass{
		Analyzer: a, Fset: u.Fset, Files: u.Files, Pkg: u.Types, TypesInfo: u.Info, TypesSizes: u.listed.TypesSizes,
		IgnoredFiles: u.listed.IgnoredFiles, ReadFile: u.ReadFile,
		ResultOf:          map[*analysis.Analyzer]any{},
		ExportPackageFact: export,
		ImportPackageFact: func(pkg *types.Package, into analysis.Fact) bool {
			fact := u.program.facts[pkg]
			if fact != nil {
				reflect.ValueOf(into).Elem().Set(reflect.ValueOf(fact).Elem())
			}
			return fact != nil
		},
	}
	if m := u.listed.Module; m != nil {
		pass.Module = &analysis.Module{Path: m.Path, Version: m.Version, GoVersion: m.GoVersion}
	}
	return pass
}
