package report

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/manual"
)

// Diagnostic returns the finding as the analysis drivers take it. The message
// names the rule because go vet does not, and the advice comes as a last step.
func (f Finding) Diagnostic() analysis.Diagnostic {
	d := analysis.Diagnostic{Pos: f.Pos, End: f.End, Message: f.Message + " (" + f.Rule + ")", URL: URL(f.Rule)}
	for _, s := range f.Steps {
		if s.Pos.IsValid() { // gopls drops all of a package's findings otherwise
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: s.Pos, End: s.End, Message: s.Text})
		}
	}
	if f.Advice != "" {
		d.Related = append(d.Related, analysis.RelatedInformation{Pos: f.Pos, End: f.End, Message: "help: " + f.Advice})
	}
	if f.Fix != nil {
		d.SuggestedFixes = []analysis.SuggestedFix{*f.Fix}
	}
	return d
}

// Diagnostics returns what the analyzer of a rule reports.
//
// An analyzer cannot tell which others are on, so a notice or a crash, which
// belongs to no one rule, goes to the first analyzer that asks.
func (v *Verdict) Diagnostics(rule string, strict bool) []analysis.Diagnostic {
	var diagnostics []analysis.Diagnostic
	for _, f := range v.Findings {
		if f.Rule == rule && (strict || f.Level > Note) {
			diagnostics = append(diagnostics, f.Diagnostic())
		}
	}
	for _, n := range v.Notices {
		if (n.While == nil || slices.Contains(n.While, rule)) && v.claim(n.Pos) {
			diagnostics = append(diagnostics, n.Diagnostic())
		}
	}
	for _, g := range v.Gaps {
		if g.Panic != "" && v.claim(g) {
			diagnostics = append(diagnostics, crash(g))
		}
	}
	return diagnostics
}

func (v *Verdict) claim(key any) bool {
	_, taken := v.claimed.LoadOrStore(key, true)
	return !taken
}

func crash(g Gap) analysis.Diagnostic {
	value, _, _ := strings.Cut(g.Panic, "\n")
	return analysis.Diagnostic{
		Pos: g.Pos,
		URL: IssuesURL,
		Message: "cancellint crashed in " + g.Func + " and did not analyse it: " + value +
			"; run the cancellint command on this package for what to put in a bug report (crash)",
	}
}

// Where the project lives on the web.
const (
	HomeURL   = "https://github.com/cancellint/cancellint"
	IssuesURL = HomeURL + "/issues"
)

// URL returns the address of the page about a rule, or about [DirectiveRule].
func URL(rule string) string {
	if rule != DirectiveRule {
		return manual.Page{Name: rule}.URL()
	}
	return HomeURL + "/blob/main/docs/adopting.md#directives"
}
