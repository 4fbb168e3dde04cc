package modeltest

import (
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/cancellint/cancellint/passes"
)

// A fix in a file that has no .golden fails this test too.
func TestRulesUnderstandTheLibraries(t *testing.T) {
	rules := passes.Analyzers()
	everyRule := &analysis.Analyzer{
		Name:     "everyrule",
		Doc:      "run every rule",
		Requires: rules[0].Requires,
		Run: func(pass *analysis.Pass) (any, error) {
			for _, rule := range rules {
				if _, err := rule.Run(pass); err != nil {
					return nil, err
				}
			}
			return nil, nil
		},
	}
	analysistest.RunWithSuggestedFixes(t, ".", everyRule, "./testdata/programs")
}
