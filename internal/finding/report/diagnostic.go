package report

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/finding/directive"
	"github.com/cancellint/cancellint/internal/finding/source"
	"github.com/cancellint/cancellint/internal/manual"
)

// Diagnostic returns the finding as the analysis drivers take it. The message has the
// level and the rule because go vet shows neither, and the advice comes as a last step.
func (f Finding) Diagnostic() analysis.Diagnostic {
	d := analysis.Diagnostic{
		Pos: f.Pos, End: f.End, Category: f.Level.String(), URL: URL(f.Rule),
		Message: fmt.Sprintf("%s: %s (%s)", f.Level, source.Printable(f.Message), f.Rule),
	}
	for _, s := range f.Steps {
		if s.Pos.IsValid() { // gopls drops all of a package's findings otherwise
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: s.Pos, End: s.End, Message: source.Printable(s.Text)})
		}
	}
	if f.Advice != "" {
		d.Related = append(d.Related, analysis.RelatedInformation{Pos: f.Pos, End: f.End, Message: "help: " + source.Printable(f.Advice) + "; see " + Explain(f.Rule)})
	}
	if f.Fix != nil {
		d.SuggestedFixes = []analysis.SuggestedFix{*f.Fix}
	}
	return d
}

// Diagnostics returns what the analyzer of a rule reports.
//
// An analyzer cannot tell which others are on, so a notice or a gap, which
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
		if v.claim(g) {
			diagnostics = append(diagnostics, g.finding().Diagnostic())
		}
	}
	for _, f := range v.badModels {
		if v.claim(f.Message) {
			diagnostics = append(diagnostics, f.Diagnostic())
		}
	}
	return diagnostics
}

func (v *Verdict) claim(key any) bool {
	_, taken := v.claimed.LoadOrStore(key, true)
	return !taken
}

// CrashRule stands in place of a rule in the diagnostic about a crash.
const CrashRule = "crash"

// finding describes the gap for a host that has no other way to tell of it.
func (g Gap) finding() Finding {
	if g.Panic == "" {
		return Finding{
			Rule: directive.Skipped, Level: Warning, Pos: g.Pos,
			Message: g.Func + " was not analysed, because it exceeds the limit on work for one function",
			Advice:  SkippedAdvice,
		}
	}
	value, _, _ := strings.Cut(g.Panic, "\n")
	return Finding{
		Rule: CrashRule, Level: Error, Pos: g.Pos,
		Message: "cancellint crashed in " + g.Func + " and did not analyse it: " + value +
			"; see " + Explain(CrashRule),
	}
}

// SkippedAdvice says what to do about a function that exceeds the limit on work.
const SkippedAdvice = "split it, or put //cancellint:ignore skipped REASON above it"

// CrashHelp stands in place of a page about [CrashRule].
const CrashHelp = `A crash is a bug in cancellint. It costs only the function in which it happened,
but the run does not count as clean, and no directive or baseline accepts it.

Run the cancellint command on that package. It prints its version and a stack.
Send those, with the function's source, to whoever keeps your copy of cancellint.

Until it is mended, split the function, or name only the other packages.
`

// Explain returns the command that prints the page about a rule, or about what stands in place of one.
func Explain(rule string) string { return "cancellint explain " + rule }

// The addresses that follow from the module's path. It is not published, so no advice may depend on them.
const (
	HomeURL   = "https://github.com/cancellint/cancellint"
	issuesURL = HomeURL + "/issues"
)

// URL returns the address of the page about a rule, or about what stands in place of one.
func URL(rule string) string {
	switch rule {
	case DirectiveRule:
		return HomeURL + "/blob/main/docs/adopting.md#directives"
	case directive.Skipped:
		return HomeURL + "/blob/main/docs/adopting.md#skipped-functions"
	case ModelRule:
		return HomeURL + "/blob/main/docs/models.md"
	case CrashRule:
		return issuesURL
	}
	return manual.Page{Name: rule}.URL()
}
