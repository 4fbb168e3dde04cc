package fix

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/finding/record"
)

const program = "package p\n\nvar a, b = 1, 2\n"

func replace(content, old, new string) record.Edit {
	start := strings.LastIndex(content, old)
	return record.Edit{Start: start, End: start + len(old), Text: new}
}

func newFile(t *testing.T, content string) string {
	file := filepath.Join(t.TempDir(), "p.go")
	if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return file
}

func finding(file, content string, edits ...record.Edit) record.Finding {
	return record.Finding{Fix: &record.Fix{File: file, Digest: record.Digest([]byte(content)), Edits: edits}}
}

// plan stands in for the go command: analyse gives the findings of later rounds, and one file with "bad" in it fails them all.
func plan(t *testing.T, analyse func(Overlay) []record.Finding, findings ...record.Finding) *Plan {
	t.Helper()
	p, err := Planner{
		Analyse: func(_ context.Context, overlay Overlay) ([]record.Finding, error) { return analyse(overlay), nil },
		Compile: func(_ context.Context, overlay Overlay) (map[string]error, error) {
			failed := map[string]error{}
			for _, content := range overlay {
				for file := range overlay {
					if strings.Contains(string(content), "bad") {
						failed[file] = errors.New("undefined: bad")
					}
				}
			}
			return failed, nil
		},
	}.Plan(t.Context(), findings)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func nothingMore(Overlay) []record.Finding { return nil }

func expectRefusal(t *testing.T, p *Plan, file, reason string) {
	t.Helper()
	if len(p.Refusals) != 1 || p.Refusals[0].File != file || !strings.Contains(p.Refusals[0].Reason.Error(), reason) {
		t.Errorf("got the refusals %v, want %q for %s", p.Refusals, reason, file)
	}
	for _, c := range p.Changes {
		if c.File == file {
			t.Errorf("the file is changed to\n%s", c.After)
		}
	}
}

func TestSharedEditIsMadeOnceAndOverlappingFixWaits(t *testing.T) {
	file := newFile(t, program)
	shared := replace(program, "\nvar", "\nimport _ \"io\"\n\nvar")
	p := plan(t, nothingMore,
		finding(file, program, shared, replace(program, "1", "10")),
		finding(file, program, replace(program, "b", "c"), replace(program, "1, 2", "3, 4")),
		finding(file, program, shared, replace(program, "2", "20")),
	)
	const want = "package p\n\nimport _ \"io\"\n\nvar a, b = 10, 20\n"
	if c := p.Changes[0]; string(c.After) != want || c.Fixes != 2 {
		t.Errorf("%d fixes give\n%s\nwant 2 to give\n%s", c.Fixes, c.After, want)
	}
}

func TestFixThatComesToLightIsMadeToo(t *testing.T) {
	file := newFile(t, program)
	next := func(overlay Overlay) []record.Finding {
		if now := string(overlay[file]); strings.Contains(now, "2") {
			return []record.Finding{finding(file, now, replace(now, "2", "4"))}
		}
		return nil
	}
	c := plan(t, next, finding(file, program, replace(program, "1", "3"))).Changes[0]
	if string(c.Before) != program || !strings.HasSuffix(string(c.After), "3, 4\n") || c.Fixes != 2 {
		t.Errorf("%d fixes turn\n%s\ninto\n%s", c.Fixes, c.Before, c.After)
	}
}

func TestFixesThatNeverEndAreAllUndone(t *testing.T) {
	file := newFile(t, program)
	var last Overlay
	again := func(overlay Overlay) []record.Finding {
		last = overlay
		now := string(overlay[file])
		return []record.Finding{finding(file, now, replace(now, "2", "22"))}
	}
	expectRefusal(t, plan(t, again, finding(file, program, replace(program, "2", "22"))), file, "no end")
	if len(last) > 0 {
		t.Error("the last analysis was not of the file as it stays")
	}
}

func TestOnlyTheFileThatDoesNotCompileIsRefused(t *testing.T) {
	good, bad := newFile(t, program), newFile(t, program)
	p := plan(t, nothingMore, finding(good, program, replace(program, "1", "10")), finding(bad, program, replace(program, "1", "bad")))
	expectRefusal(t, p, bad, "does not compile: undefined: bad")
	if len(p.Changes) != 1 {
		t.Errorf("got %d changes, want the one that compiles", len(p.Changes))
	}
}

func TestFileThatChangedIsRefused(t *testing.T) {
	file := newFile(t, "\n"+program)
	expectRefusal(t, plan(t, nothingMore, finding(file, program, replace(program, "1", "10"))), file, "has changed")
}

func TestResultThatDoesNotParseIsRefused(t *testing.T) {
	file := newFile(t, program)
	expectRefusal(t, plan(t, nothingMore, finding(file, program, replace(program, "1", "("))), file, "would not be Go")
}

func TestWrite(t *testing.T) {
	for name, c := range map[string]struct {
		onDisk, after, want string
		err                 error
	}{
		"longer":           {program, program + "// more\n", program + "// more\n", nil},
		"shorter":          {program, "package p\n", "package p\n", nil},
		"edited meanwhile": {"package q\n", "package p\n", "package q\n", errChanged},
	} {
		file := newFile(t, c.onDisk)
		err := Change{File: file, Before: []byte(program), After: []byte(c.after)}.Write()
		if got, _ := os.ReadFile(file); string(got) != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s: got %q and %v, want %q and %v", name, got, err, c.want, c.err)
		}
	}
}
