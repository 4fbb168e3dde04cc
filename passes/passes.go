// Package passes provides cancellint's rules as analyzers.
package passes

import (
	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/report"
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

func newAnalyzer(rule string) *analysis.Analyzer {
	a := &analysis.Analyzer{Name: rule, Doc: rule, Requires: []*analysis.Analyzer{inspection}}
	strict := a.Flags.Bool("strict", false, "also report shapes that are often deliberate")
	a.Run = func(pass *analysis.Pass) (any, error) {
		for _, f := range pass.ResultOf[inspection].(*report.Outcome).Findings {
			if f.Rule == rule && (*strict || !f.Strict) {
				pass.Report(f.Diagnostic())
			}
		}
		return nil, nil
	}
	return a
}
