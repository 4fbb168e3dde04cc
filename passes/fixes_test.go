package passes

import (
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
)

func TestFixesMakeTheExpectedEdits(t *testing.T) {
	analysistest.RunWithSuggestedFixes(t, testModule(t), everyRule, "./fixes/...")
}

func TestToolThatIsLeftToFinishHasNoFix(t *testing.T) {
	turnStrictOn(t)
	tools := 0
	for _, d := range diagnose(t, []*analysis.Analyzer{Uninterruptible}, testPackages(t), nil) {
		if d.finding.Form == "uninterruptible/tool" {
			tools++
			if len(d.SuggestedFixes) > 0 {
				t.Errorf("unsafe fix for %s", d.inFull())
			}
		}
	}
	if tools == 0 {
		t.Error("the test data has no such tool")
	}
}

func TestFixIsOfferedExactlyWhereItIsSafe(t *testing.T) {
	for _, d := range diagnose(t, Analyzers(), testPackages(t), nil) {
		switch offered := len(d.SuggestedFixes) > 0; {
		case strings.HasPrefix(d.file(), "fixes/withheld/"):
			if offered {
				t.Errorf("unsafe fix for %s", d.inFull())
			}
		case strings.HasPrefix(d.file(), "fixes/") && !offered:
			t.Errorf("no fix for %s", d)
		}
	}
}
