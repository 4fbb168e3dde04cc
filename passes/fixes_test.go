package passes

import (
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"
)

func TestFixesMakeTheExpectedEdits(t *testing.T) {
	analysistest.RunWithSuggestedFixes(t, testModule(t), everyRule, "./fixes/...")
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
