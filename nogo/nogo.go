// Package nogo offers cancellint to nogo, which runs analyzers in a Bazel build.
// See docs/bazel.md.
package nogo

import (
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/command/bundle"
	"github.com/cancellint/cancellint/internal/engine/promise"
)

// Analyzer runs all the rules. Its flags are enable and disable, each with commas between the rules, strict and models.
var Analyzer = newAnalyzer()

func newAnalyzer() *analysis.Analyzer {
	a := &analysis.Analyzer{
		Name:     "cancellint",
		Doc:      "report cancellation and timeout misuse",
		Requires: []*analysis.Analyzer{bundle.Screening},
	}
	enable := a.Flags.String("enable", "", "report only these rules")
	disable := a.Flags.String("disable", "", "do not report these rules")
	strict := a.Flags.Bool("strict", false, "also report notes")
	a.Flags.Func("models", "what your own functions promise", promise.DeclareFlag)
	a.Run = func(pass *analysis.Pass) (any, error) {
		rules, err := bundle.Rules(split(*enable), split(*disable))
		if err == nil {
			bundle.Report(pass, pass.ResultOf[bundle.Screening], rules, *strict)
		}
		return nil, err
	}
	return a
}

func split(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }
