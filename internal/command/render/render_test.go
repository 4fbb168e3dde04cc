package render

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fatih/color"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/report"
)

// sample returns a report on a file that has the given content. It has two sites of one defect, with another between them.
func sample(t *testing.T, content string) *Report {
	color.NoColor = true
	dir := t.TempDir()
	file := filepath.Join(dir, "a.go")
	if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	at := func(line int) record.Span {
		return record.Span{File: file, Line: line, Column: 1, EndLine: line, EndColumn: 4}
	}
	site := func(line int, level report.Level) record.Finding {
		return record.Finding{
			Rule: "uncancelled", Form: "uncancelled/path", Level: level, Span: at(line), Cause: new(at(1)), Message: "it leaks", Advice: "defer it",
			Steps: []record.Step{{Span: at(1), Text: "made"}, {Span: at(line), Text: "left"}}, Because: []string{"It repeats."},
		}
	}
	other := record.Finding{Rule: "latewait", Level: report.Note, Span: at(3), Cause: new(at(1)), Message: "T{0} waits"}
	return &Report{Dir: dir, Findings: []record.Finding{site(2, report.Error), other, site(4, report.Warning)}}
}

const fourLines = "one\ntwo\nsix\nten\n"

func printed(t *testing.T, r *Report, format string) string {
	var out strings.Builder
	if err := Formats[format](r, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestTextGroupsSitesUnderTheirCause(t *testing.T) {
	r := sample(t, fourLines)
	r.Why = true
	const want = `a.go:2:1: error: it leaks (uncancelled)
  1 | one
    | ^^^ made
  2 | two
    | ^^^ left
    = why: It repeats.
    = help: defer it
    = see: cancellint explain uncancelled
a.go:4:1: warning: it leaks (uncancelled)
  4 | ten
    | ^^^ left

a.go:3:1: note: T{0} waits (latewait)
  3 | six
    | ^^^
    = see: cancellint explain latewait
`
	if got := printed(t, r, "text"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEachSiteIsWholeAndHasItsLevel(t *testing.T) {
	for format, counts := range map[string]map[string]int{
		"json":   {`"level":"error"`: 1, `"level":"warning"`: 1, `"level":"note"`: 1, `"form":"uncancelled/path"`: 2, `"because":[]`: 1, `"made"`: 2},
		"github": {"::error ": 1, "::warning ": 1, "::notice ": 1, "a.go:1: made": 2, "help: defer it": 2},
		"sarif":  {`"level": "error"`: 1, `"level": "note"`: 1, `"made"`: 2, `"T{{0}} waits\nsee: `: 1},
	} {
		got := printed(t, sample(t, fourLines), format)
		for text, want := range counts {
			if n := strings.Count(got, text); n != want {
				t.Errorf("%s has %s %d times, want %d", format, text, n, want)
			}
		}
	}
}

func TestReasonsAreShownOnRequest(t *testing.T) {
	for format := range Formats {
		for _, why := range []bool{false, true} {
			r := sample(t, fourLines)
			r.Why = why
			if shown := strings.Contains(printed(t, r, format), "It repeats."); shown != (why || format == "json") {
				t.Errorf("%s with Why %t: shown is %t", format, why, shown)
			}
		}
	}
}

func TestUsersTextCannotAct(t *testing.T) {
	const acting = "\x1b\x7f\u009b\u202e\u2066\u200f\u2028"
	r := sample(t, "one // "+acting+"\ntwo\n")
	f := &r.Findings[0]
	f.File += acting
	f.Message, f.Advice, f.Because[0], f.Steps[0].Text, r.Why = acting, acting, acting, acting, true
	for format := range Formats {
		if got := printed(t, r, format); strings.ContainsAny(got, acting) {
			t.Errorf("%s lets a control character through:\n%q", format, got)
		}
	}
	var first struct{ Message string }
	if err := json.NewDecoder(strings.NewReader(printed(t, r, "json"))).Decode(&first); err != nil || first.Message != acting {
		t.Errorf("in JSON the message became %q (%v)", first.Message, err)
	}
}

func TestGitHubLogPlacesWhatGetsNoAnnotation(t *testing.T) {
	r := sample(t, fourLines)
	r.Findings = append(slices.Repeat(r.Findings[:1], 12), r.Findings[2])
	got := printed(t, r, "github")
	if placed := strings.Count(got, "::a.go:2:1: it leaks"); placed != 2 || strings.Contains(got, "::a.go:4:1: ") {
		t.Errorf("want a place in the message of the last two errors only:\n%s", got)
	}
}
