// Package passes provides cancellint's rules as analyzers.
package passes

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/manual"
)

// screening applies the user's directives to what the inspection found.
var screening = &analysis.Analyzer{
	Name:       "cancellintscreening",
	Doc:        "drop the findings of cancellint that are silenced or in generated files",
	Requires:   []*analysis.Analyzer{inspection},
	ResultType: reflect.TypeFor[*report.Verdict](),
	Run: func(pass *analysis.Pass) (any, error) {
		return report.Screen(pass.Fset, pass.Files, isRule, pass.ResultOf[inspection].(*report.Outcome)), nil
	},
}

func newAnalyzer(page manual.Page) *analysis.Analyzer {
	a := &analysis.Analyzer{
		Name:     page.Name,
		Doc:      "report where " + page.Summary,
		URL:      page.URL(),
		Requires: []*analysis.Analyzer{screening},
	}
	strict := a.Flags.Bool("strict", false, "also report notes")
	a.Run = func(pass *analysis.Pass) (any, error) {
		for _, d := range pass.ResultOf[screening].(*report.Verdict).Diagnostics(page.Name, *strict) {
			pass.Report(d)
		}
		return nil, nil
	}
	return a
}
