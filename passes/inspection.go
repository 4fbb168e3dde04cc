package passes

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/syntax"
)

// unported holds the checks of the rules that have no forms yet.
var unported = map[string]func(*checker){}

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
		drafts := make([][]*draft, len(rules))
		found := make([][]report.Finding, len(rules))
		pkg.Inspect(func(g *flow.Graph) {
			c, f := newChecker(g, source), judge.NewFunction(g, source)
			for i, rule := range rules {
				found[i] = append(found[i], rule.Try(f)...)
				if check := unported[rule.Name]; check != nil {
					c.rule, c.drafts = rule.Name, &drafts[i]
					check(c)
				}
			}
		})
		for i, rule := range rules {
			found[i] = append(found[i], rule.Sweep(pkg, source, found[i])...)
		}
		for i := range drafts {
			for _, d := range drafts[i] {
				found[i] = append(found[i], d.Finding)
			}
		}
		outcome := &report.Outcome{Findings: report.Distinct(slices.Concat(found...)), Gaps: pkg.Gaps}
		trace(pass, outcome)
		return outcome, nil
	},
}
