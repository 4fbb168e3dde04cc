package manual_test

import (
	"strings"
	"testing"

	"github.com/cancellint/cancellint/passes"
)

func TestSummariesAreOneLowerCaseLine(t *testing.T) {
	for _, p := range passes.Pages() {
		s := p.Summary
		if s == "" || s != strings.ToLower(s) || strings.ContainsAny(s, ".\n") {
			t.Errorf("%s: summary %q is not one lower-case line without a full stop", p.Name, s)
		}
	}
}

func TestLookup(t *testing.T) {
	for _, want := range passes.Pages() {
		if got, ok := passes.Page(want.Name); !ok || got != want {
			t.Errorf("Lookup(%q) = %v, %t", want.Name, got, ok)
		}
	}
	for _, name := range []string{"", "late", "LateWait"} {
		if got, ok := passes.Page(name); ok {
			t.Errorf("Lookup(%q) found %v", name, got)
		}
	}
}

func TestURL(t *testing.T) {
	p, _ := passes.Page("latewait")
	const want = "https://github.com/cancellint/cancellint/blob/main/docs/rules/latewait.md"
	if got := p.URL(); got != want {
		t.Errorf("URL() = %q, want %q", got, want)
	}
}
