package passes

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/syntax"
)

// rules lists the checks. Where two find the same defect, the earlier one reports it.
var rules = []struct {
	name  string
	check func(*checker)
}{
	{"earlycancel", earlyCancel},
	{"uncancelled", uncancelled},
	{"ignoreddone", ignoredDone},
	{"latewait", lateWait},
	{"neverstarted", neverStarted},
	{"earlyrelease", earlyRelease},
	{"stillinuse", stillInUse},
	{"abandoned", abandoned},
	{"stucksend", stuckSend},
	{"expiredctx", expiredCtx},
	{"sharedcancel", sharedCancel},
	{"freshbudget", freshBudget},
	{"hotretry", hotRetry},
	{"uninterruptible", uninterruptible},
	{"falsesuccess", falseSuccess},
	{"timeouterr", timeoutErr},
}

// inspection runs every rule, whichever are switched on, so that the rule that
// reports a defect does not depend on the user's choice of rules.
var inspection = &analysis.Analyzer{
	Name:       "cancellintinspection",
	Doc:        "run cancellint's rules and keep one finding for each defect",
	Requires:   []*analysis.Analyzer{engine},
	ResultType: reflect.TypeFor[*report.Outcome](),
	Run: func(pass *analysis.Pass) (any, error) {
		pkg := pass.ResultOf[engine].(func() *flow.Package)()
		source := syntax.Package{Fset: pass.Fset, Files: pass.Files, Types: pass.Pkg, Info: pass.TypesInfo}
		drafts := make([][]*draft, len(rules))
		pkg.Inspect(func(g *flow.Graph) {
			c := newChecker(g, source)
			for i, rule := range rules {
				c.rule, c.drafts = rule.name, &drafts[i]
				rule.check(c)
			}
		})
		var findings []report.Finding
		for _, d := range slices.Concat(drafts...) {
			findings = append(findings, d.Finding)
		}
		return &report.Outcome{Findings: report.Distinct(findings), Gaps: pkg.Gaps}, nil
	},
}
