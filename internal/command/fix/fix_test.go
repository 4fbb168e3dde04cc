package fix

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/finding/record"
)

const program = "package p\n\nvar a, b = 1, 2\n"

func replace(old, new string) record.Edit {
	start := strings.LastIndex(program, old)
	return record.Edit{Start: start, End: start + len(old), Text: new}
}

// plan takes fixes that were made for program, and a file that now holds content.
func plan(t *testing.T, content string, fixes ...[]record.Edit) ([]Change, error) {
	file := filepath.Join(t.TempDir(), "p.go")
	if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	var findings []record.Finding
	for _, edits := range fixes {
		findings = append(findings, record.Finding{Fix: &record.Fix{File: file, Digest: record.Digest([]byte(program)), Edits: edits}})
	}
	return Plan(findings)
}

func TestSharedEditIsMadeOnceAndOverlappingFixWaits(t *testing.T) {
	shared := replace("\nvar", "\nimport _ \"io\"\n\nvar")
	changes, err := plan(t, program,
		[]record.Edit{shared, replace("1", "10")},
		[]record.Edit{replace("b", "c"), replace("1, 2", "3, 4")},
		[]record.Edit{shared, replace("2", "20")},
	)
	if err != nil {
		t.Fatal(err)
	}
	const want = "package p\n\nimport _ \"io\"\n\nvar a, b = 10, 20\n"
	if c := changes[0]; string(c.After) != want || c.Fixes != 2 {
		t.Errorf("%d fixes give\n%s\nwant 2 to give\n%s", c.Fixes, c.After, want)
	}
}

func TestFileThatChangedIsLeftAlone(t *testing.T) {
	if _, err := plan(t, "\n"+program, []record.Edit{replace("1", "10")}); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("got %v", err)
	}
}

func TestBrokenResultIsRefused(t *testing.T) {
	if _, err := plan(t, program, []record.Edit{replace("1", "(")}); err == nil || !strings.Contains(err.Error(), "would not be Go") {
		t.Errorf("got %v", err)
	}
}
