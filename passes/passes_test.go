package passes

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
	driver "golang.org/x/tools/go/analysis/checker"

	"github.com/cancellint/cancellint/internal/finding/report"
)

var onlyRules = flag.String("rules", "", "have TestRules check only the test data of these rules, with commas between them")

func TestRules(t *testing.T) {
	var patterns []string
	for _, rule := range Analyzers() {
		if *onlyRules == "" || slices.Contains(strings.Split(*onlyRules, ","), rule.Name) {
			patterns = append(patterns, "./"+rule.Name+"/...")
		}
	}
	analysistest.Run(t, testModule(t), everyRule, patterns...)
}

func TestStrictReportsItsForms(t *testing.T) {
	turnStrictOn(t)
	analysistest.Run(t, testModule(t), everyRule, "./strict/...")
}

func TestStrictOnlyAddsNotes(t *testing.T) {
	byDefault := diagnose(t, Analyzers(), testPackages(t), nil)
	turnStrictOn(t)
	strict := diagnose(t, Analyzers(), testPackages(t), nil)

	expectSameFindings(t, slices.DeleteFunc(strict, func(d diagnosis) bool { return d.finding.Level == report.Note }), byDefault)
}

func TestSwitchingARuleOffLeavesTheOthersAsTheyAre(t *testing.T) {
	all := diagnose(t, Analyzers(), testPackages(t), nil)
	// Each run takes a while, so this keeps to rules that come early in the order of precedence.
	for _, off := range []*analysis.Analyzer{EarlyCancel, Uncancelled, IgnoredDone, LateWait, StillInUse, Abandoned, HotRetry} {
		t.Run(off.Name, func(t *testing.T) {
			others := slices.DeleteFunc(Analyzers(), func(rule *analysis.Analyzer) bool { return rule == off })
			want := slices.DeleteFunc(slices.Clone(all), func(d diagnosis) bool { return d.rule == off.Name })
			expectSameFindings(t, diagnose(t, others, testPackages(t), nil), want)
		})
	}
}

// Under -race, this also shows that packages, and runs that share their syntax and types, share nothing else.
func TestParallelRunsAgreeWithASequentialOne(t *testing.T) {
	want := diagnose(t, Analyzers(), testPackages(t), &driver.Options{Sequential: true})
	for _, name := range []string{"first", "second"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			expectSameFindings(t, diagnose(t, Analyzers(), testPackages(t), nil), want)
		})
	}
}
