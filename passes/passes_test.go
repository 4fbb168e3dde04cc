package passes

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
	driver "golang.org/x/tools/go/analysis/checker"
)

func TestRules(t *testing.T) {
	var patterns []string
	for _, rule := range Analyzers() {
		patterns = append(patterns, "./"+rule.Name+"/...")
	}
	analysistest.Run(t, testModule(t), everyRule, patterns...)
}

func TestEveryCheckHasAnAnalyzer(t *testing.T) {
	var checks, analyzers []string
	for _, rule := range rules {
		checks = append(checks, rule.name)
	}
	for _, rule := range Analyzers() {
		analyzers = append(analyzers, rule.Name)
	}
	slices.Sort(checks)
	slices.Sort(analyzers)
	if !slices.Equal(checks, analyzers) {
		t.Errorf("the checks are %q, but the analyzers are %q", checks, analyzers)
	}
}

func TestStrictReportsItsForms(t *testing.T) {
	turnStrictOn(t)
	analysistest.Run(t, testModule(t), everyRule, "./strict/...")
}

func TestStrictChangesNothingElse(t *testing.T) {
	byDefault := diagnose(t, Analyzers(), testPackages(t), nil)
	turnStrictOn(t)
	strict := diagnose(t, Analyzers(), testPackages(t), nil)

	// Many correct programs join their work after an expiry, which -strict always reports.
	expectSameFindings(t, slices.DeleteFunc(strict, func(d diagnosis) bool {
		return strings.HasPrefix(d.file(), "strict/") || strings.HasSuffix(d.Message, "has no limit (latewait)")
	}), byDefault)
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
