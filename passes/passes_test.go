package passes

import (
	"fmt"
	"os/exec"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
)

// everyRule reports for all the rules at once, so that a second finding for one defect fails a test.
var everyRule = &analysis.Analyzer{
	Name:     "everyrule",
	Doc:      "run every rule",
	Requires: []*analysis.Analyzer{screening},
	Run: func(pass *analysis.Pass) (any, error) {
		for _, rule := range Analyzers() {
			if _, err := rule.Run(pass); err != nil {
				return nil, err
			}
		}
		return nil, nil
	},
}

// analysistest loads packages with the module proxy switched off.
var downloadDependencies = sync.OnceValue(func() error {
	if out, err := exec.Command("go", "-C", analysistest.TestData(), "mod", "download").CombinedOutput(); err != nil {
		return fmt.Errorf("go mod download: %w\n%s", err, out)
	}
	return nil
})

// testModule returns the directory of the test data, ready to be loaded.
func testModule(t testing.TB) string {
	t.Helper()
	if err := downloadDependencies(); err != nil {
		t.Fatal(err)
	}
	return analysistest.TestData()
}

func TestRules(t *testing.T) {
	var patterns []string
	for _, rule := range Analyzers() {
		patterns = append(patterns, "./"+rule.Name+"/...")
	}
	analysistest.Run(t, testModule(t), everyRule, patterns...)
}
