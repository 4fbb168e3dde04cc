// Package passes provides cancellint's rules as analyzers.
package passes

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/manual"
)

// The rules. Each has a page under docs/rules.
var (
	Uncancelled     = newAnalyzer("uncancelled")
	IgnoredDone     = newAnalyzer("ignoreddone")
	LateWait        = newAnalyzer("latewait")
	NeverStarted    = newAnalyzer("neverstarted")
	EarlyRelease    = newAnalyzer("earlyrelease")
	Abandoned       = newAnalyzer("abandoned")
	StuckSend       = newAnalyzer("stucksend")
	StillInUse      = newAnalyzer("stillinuse")
	Uninterruptible = newAnalyzer("uninterruptible")
	ExpiredCtx      = newAnalyzer("expiredctx")
	EarlyCancel     = newAnalyzer("earlycancel")
	FreshBudget     = newAnalyzer("freshbudget")
	SharedCancel    = newAnalyzer("sharedcancel")
	FalseSuccess    = newAnalyzer("falsesuccess")
	TimeoutErr      = newAnalyzer("timeouterr")
	HotRetry        = newAnalyzer("hotretry")
)

// Analyzers returns every rule.
func Analyzers() []*analysis.Analyzer {
	return []*analysis.Analyzer{
		Uncancelled, IgnoredDone, LateWait, NeverStarted, EarlyRelease,
		Abandoned, StuckSend, StillInUse,
		Uninterruptible, ExpiredCtx, EarlyCancel, SharedCancel,
		FreshBudget, HotRetry, FalseSuccess, TimeoutErr,
	}
}

// screening applies the user's directives to what the inspection found.
var screening = &analysis.Analyzer{
	Name:       "cancellintscreening",
	Doc:        "drop the findings of cancellint that are silenced or in generated files",
	Requires:   []*analysis.Analyzer{inspection},
	ResultType: reflect.TypeFor[*report.Verdict](),
	Run: func(pass *analysis.Pass) (any, error) {
		return report.Screen(pass.Fset, pass.Files, pass.ResultOf[inspection].(*report.Outcome)), nil
	},
}

func newAnalyzer(rule string) *analysis.Analyzer {
	page, _ := manual.Lookup(rule)
	a := &analysis.Analyzer{
		Name:     rule,
		Doc:      "report where " + page.Summary,
		URL:      page.URL(),
		Requires: []*analysis.Analyzer{screening},
	}
	strict := a.Flags.Bool("strict", false, "also report shapes that are often deliberate")
	a.Run = func(pass *analysis.Pass) (any, error) {
		for _, d := range pass.ResultOf[screening].(*report.Verdict).Diagnostics(rule, *strict) {
			pass.Report(d)
		}
		return nil, nil
	}
	return a
}
