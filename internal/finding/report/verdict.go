package report

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"sync"

	"github.com/cancellint/cancellint/internal/engine/promise"
	"github.com/cancellint/cancellint/internal/finding/directive"
	"github.com/cancellint/cancellint/internal/link/outline"
)

// DirectiveRule stands in place of a rule in findings about directives.
const DirectiveRule = "directive"

// DirectiveHelp stands in place of that rule's page.
const DirectiveHelp = `A comment of this form silences a finding:

    //cancellint:ignore RULE[,RULE] reason

It goes at the end of the finding's line, or right above its statement or
function. One that has no reason, names an unknown rule or silences nothing
is itself a finding.
`

// SkippedHelp stands in place of a page about [directive.Skipped].
const SkippedHelp = `A function that exceeds the limit on work is not analysed, so the run does not
count as clean. Split the function, or accept the gap right above it:

    //cancellint:ignore skipped reason
`

// A Verdict is an [Outcome] as the user should hear of it: without what is in
// generated files or was silenced, and with what is wrong with the directives.
// It does not depend on which rules are on.
type Verdict struct {
	Findings []Finding
	Notices  []Notice
	Gaps     []Gap
	Outline  *outline.Package
	Latent   []Finding
	Models   []promise.Match

	badModels []Finding
	claimed   sync.Map
}

// A Notice is a finding about a directive.
type Notice struct {
	Finding
	While []string // it is due while one of these rules is on; nil stands for any
}

// Screen returns the verdict on the package that has the given files.
func Screen(fset *token.FileSet, files []*ast.File, isRule func(string) bool, outcome *Outcome) *Verdict {
	v := &Verdict{Outline: outcome.Outline, Models: outcome.Models, badModels: badModels(files, outcome.Models)}
	gaps := slices.Clone(outcome.Gaps)
	for i, g := range gaps {
		if !g.Pos.IsValid() {
			gaps[i].Pos = files[0].Package
		}
	}
	for _, g := range gaps {
		// Nothing accepts a crash, which is our own bug.
		if g.Panic != "" || !slices.ContainsFunc(files, func(file *ast.File) bool { return holds(file, g.Pos) }) {
			v.Gaps = append(v.Gaps, g)
		}
	}
	for _, file := range files {
		if !isGenerated(fset, file) {
			v.screenFile(file, directive.Scopes(fset, file, isRule), outcome, gaps)
		}
	}
	return v
}

func (v *Verdict) screenFile(file *ast.File, scopes []directive.Scope, outcome *Outcome, gaps []Gap) {
	needed := make([]bool, len(scopes))
	isSilenced := func(rule string, pos token.Pos) (silenced bool) {
		for i, s := range scopes {
			if s.Names(rule) && s.Covers(pos) {
				needed[i], silenced = true, silenced || !s.InProse
			}
		}
		return silenced
	}
	for _, g := range gaps {
		if g.Panic == "" && holds(file, g.Pos) && !isSilenced(directive.Skipped, g.Pos) {
			v.Gaps = append(v.Gaps, g)
		}
	}
	for _, f := range outcome.Findings { // notes too, so that a directive is needed with or without -strict
		if !holds(file, f.Pos) || isSilenced(f.Rule, f.Pos) {
			continue
		}
		if isFromCgo(file) {
			f.Fix = nil // its offsets are not those of the user's file
		}
		v.Findings = append(v.Findings, f)
	}
	for _, f := range outcome.Latent { // a directive that only the command needs is not stale in other hosts
		if holds(file, f.Pos) && !isSilenced(f.Rule, f.Pos) {
			v.Latent = append(v.Latent, f)
		}
	}
	for i, s := range scopes {
		switch {
		case s.InProse && needed[i]:
			v.notice(s, "prose", "this line continues a sentence, so it is not taken for a directive",
				"if it is meant as one, remove the space after //")
		case s.InProse:
		case s.Mistake != "":
			v.notice(s, "malformed", s.Mistake, `write //cancellint:ignore RULE[,RULE] reason; "cancellint explain" lists the rules`)
		case needed[i] || s.Nolint || hasGapAt(file, s, gaps):
		case slices.Equal(s.Rules, []string{directive.Skipped}):
			v.notice(s, "stale", "this directive covers no skipped function", "remove it, or put it right above the function")
		default:
			v.notice(s, "stale", "this directive silences no finding of "+strings.Join(s.Rules, " or "),
				"remove it, or put it on the line of the finding or right above its statement or function")
		}
	}
}

func (v *Verdict) notice(s directive.Scope, form, message, advice string) {
	n := Notice{Finding: Finding{
		Rule: DirectiveRule, Form: DirectiveRule + "/" + form, Level: Warning,
		Pos: s.Comment.Pos(), End: s.Comment.End(), Message: message, Advice: advice,
	}}
	if !slices.Contains(s.Rules, directive.Skipped) { // which cannot be switched off
		n.While = s.Rules
	}
	v.Notices = append(v.Notices, n)
}

// hasGapAt reports whether the directive is about code that was not analysed.
func hasGapAt(file *ast.File, s directive.Scope, gaps []Gap) bool {
	return slices.ContainsFunc(gaps, func(g Gap) bool {
		return s.Covers(g.Pos) || slices.ContainsFunc(file.Decls, func(d ast.Decl) bool {
			return d.Pos() <= min(g.Pos, s.Comment.Pos()) && max(g.Pos, s.Comment.Pos()) < d.End()
		})
	})
}

func holds(file *ast.File, pos token.Pos) bool {
	return file.FileStart <= pos && pos <= file.FileEnd
}
