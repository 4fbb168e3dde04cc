package baseline

import (
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/source"
)

func FuzzParse(f *testing.F) {
	old := `{"file":"m/a.go","function":"T.F","rule":"latewait","code":"<-done"}` + "\n"
	f.Add(jsonLine(current) + old + old + strings.Replace(old, "}", `,"within":"0","twin":2}`, 1))
	f.Add(source.BOM + jsonLine(current) + "\r\n<<<<<<< HEAD\r\n")
	f.Fuzz(func(t *testing.T, text string) {
		b, err := parse(text)
		if err != nil {
			return
		}
		for id, n := range b.lines {
			findings := make([]record.Finding, n+1)
			for i := range findings {
				findings[i].Identity = id
			}
			if fresh := b.New(findings); len(fresh) != 1 {
				t.Errorf("%d lines leave %d of %d findings", n, len(fresh), n+1)
			}
		}
	})
}

func FuzzAnyLineIsRemembered(f *testing.F) {
	f.Add("m/a.go", "F", `case <-ctx.Done(): // "why"`)
	f.Add("m/café.go", "", "x := `\xff")
	f.Fuzz(func(t *testing.T, file, function, line string) {
		site := record.Site{File: "m/" + strings.ToValidUTF8(file, ""), Function: strings.ToValidUTF8(function, ""), Code: shorten(source.Unwrapped(line))}
		twice := []record.Finding{{Rule: "latewait", Site: site}, {Rule: "latewait", Site: site}}
		b, err := parse(string(Format(twice[:1])))
		if fresh := b.New(twice); err != nil || len(fresh) != 1 {
			t.Errorf("%d of two findings are new, want one (%v)", len(fresh), err)
		}
	})
}

// Each finding is given as its own line and then its other places, one letter for each.
func TestLineOfVersion1FollowsAMovedFinding(t *testing.T) {
	identity := func(code rune) record.Identity {
		return record.Identity{File: "m/a.go", Function: "F", Rule: "latewait", Code: string(code)}
	}
	for name, c := range map[string]struct{ lines, findings, fresh string }{
		"to a step":                     {"a", "xa", ""},
		"for one site only":             {"a", "xa ya", "ya"},
		"unless one is still there":     {"a", "xa a", "xa"},
		"as often as it is listed":      {"aa", "xa ya za", "za"},
		"leaving a line for each":       {"ab", "xab ya", ""},
		"but not to an unrelated place": {"a", "xb", "xb"},
	} {
		text := jsonLine(header{current.Format, 1})
		for _, code := range c.lines {
			text += jsonLine(identity(code))
		}
		var findings []record.Finding
		for places := range strings.FieldsSeq(c.findings) {
			f := record.Finding{Message: places, Identity: identity(rune(places[0]))}
			for _, code := range places[1:] {
				f.Others = append(f.Others, identity(code))
			}
			findings = append(findings, f)
		}
		if got := freshIn(t, text, findings); got != c.fresh {
			t.Errorf("%s: %q are new, want %q", name, got, c.fresh)
		}
	}
}

// freshIn returns the messages of the findings that a baseline does not accept.
func freshIn(t *testing.T, baseline string, findings []record.Finding) string {
	t.Helper()
	b, err := parse(baseline)
	if err != nil {
		t.Fatal(err)
	}
	var messages []string
	for _, f := range b.New(findings) {
		messages = append(messages, f.Message)
	}
	return strings.Join(messages, " ")
}
