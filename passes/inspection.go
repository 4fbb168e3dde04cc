package passes

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/promise"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/syntax"
)

// inspection runs every rule, whichever are switched on, so that the rule that
// reports a defect does not depend on the user's choice of rules.
var inspection = &analysis.Analyzer{
	Name:       "cancellintinspection",
	Doc:        "run cancellint's rules and keep one finding for each defect",
	Requires:   []*analysis.Analyzer{engine},
	ResultType: reflect.TypeFor[*report.Outcome](),
	Run: func(pass *analysis.Pass) (any, error) {
		pkg := pass.ResultOf[engine].(func() *flow.Package)()
		source := syntax.Of(pass)
		found := make([][]report.Finding, len(rules))
		pkg.Inspect(func(g *flow.Graph) {
			f := judge.NewFunction(g, source)
			for i, rule := range rules {
				found[i] = append(found[i], rule.Try(f)...)
			}
		})
		for i, rule := range rules {
			found[i] = append(found[i], rule.Sweep(pkg, source, found[i])...)
		}
		pkg.Release() // the host holds the engine's result to the end
		outcome := &report.Outcome{Findings: report.Distinct(slices.Concat(found...)), Gaps: pkg.Gaps, Models: promise.Matches(pass.Pkg)}
		trace(pass, outcome)
		return outcome, nil
	},
}
