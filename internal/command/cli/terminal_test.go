package cli

import (
	"testing"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/report"
)

func TestCountByLevel(t *testing.T) {
	e, w, n := record.Finding{Level: report.Error}, record.Finding{Level: report.Warning}, record.Finding{Level: report.Note}
	for want, findings := range map[string][]record.Finding{
		"2 warnings":                     {w, w},
		"1 error and 1 note":             {n, e},
		"1 error, 2 warnings and 1 note": {w, n, w, e},
	} {
		if got := countByLevel(findings); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
