package manual_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/manual"
	"github.com/cancellint/cancellint/passes"
)

func TestRulesFollowTheAnalyzers(t *testing.T) {
	var got, want []string
	for _, p := range manual.Rules() {
		got = append(got, p.Name)
	}
	for _, a := range passes.Analyzers() {
		want = append(want, a.Name)
	}
	if !slices.Equal(got, want) {
		t.Errorf("pages are %v, analyzers are %v", got, want)
	}
}

func TestSummariesAreOneLowerCaseLine(t *testing.T) {
	for _, p := range manual.Rules() {
		s := p.Summary
		if s == "" || s != strings.ToLower(s) || strings.ContainsAny(s, ".\n") {
			t.Errorf("%s: summary %q is not one lower-case line without a full stop", p.Name, s)
		}
	}
}

func TestLookup(t *testing.T) {
	for _, want := range manual.Rules() {
		if got, ok := manual.Lookup(want.Name); !ok || got != want {
			t.Errorf("Lookup(%q) = %v, %t", want.Name, got, ok)
		}
	}
	for _, name := range []string{"", "late", "LateWait"} {
		if got, ok := manual.Lookup(name); ok {
			t.Errorf("Lookup(%q) found %v", name, got)
		}
	}
}

func TestURL(t *testing.T) {
	p, _ := manual.Lookup("latewait")
	const want = "https://github.com/cancellint/cancellint/blob/main/docs/rules/latewait.md"
	if got := p.URL(); got != want {
		t.Errorf("URL() = %q, want %q", got, want)
	}
}
