package report

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"sync"

	"github.com/cancellint/cancellint/internal/finding/directive"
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

// A Verdict is an [Outcome] as the user should hear of it: without what is in
// generated files or was silenced, and with what is wrong with the directives.
// It does not depend on which rules are on.
type Verdict struct {
	Findings []Finding
	Notices  []Notice
	Gaps     []Gap

	claimed sync.Map
}

// A Notice is a finding about a directive.
type Notice struct {
	Finding
	While []string // it is due while one of these rules is on; nil stands for any
}

// Screen returns the verdict on the package that has the given files.
func Screen(fset *token.FileSet, files []*ast.File, isRule func(string) bool, outcome *Outcome) *Verdict {
	v := new(Verdict)
	for _, g := range outcome.Gaps {
		if !g.Pos.IsValid() {
			g.Pos = files[0].Package
		}
		generated := func(file *ast.File) bool { return holds(file, g.Pos) && isGenerated(fset, file) }
		if g.Panic != "" || !slices.ContainsFunc(files, generated) {
			v.Gaps = append(v.Gaps, g)
		}
	}
	for _, file := range files {
		if !isGenerated(fset, file) {
			v.screenFile(file, directive.Scopes(fset, file, isRule), outcome.Findings)
		}
	}
	return v
}

func (v *Verdict) screenFile(file *ast.File, scopes []directive.Scope, findings []Finding) {
	used := make([]bool, len(scopes))
	for _, f := range findings {
		if !holds(file, f.Pos) {
			continue
		}
		silenced := false
		for i, s := range scopes {
			if s.Names(f.Rule) && s.Covers(f.Pos) {
				used[i], silenced = true, true
			}
		}
		if silenced {
			continue
		}
		if isFromCgo(file) {
			f.Fix = nil // its offsets are not those of the user's file
		}
		v.Findings = append(v.Findings, f)
	}

	for i, s := range scopes {
		n := Notice{Finding{Rule: DirectiveRule, Level: Warning, Pos: s.Comment.Pos(), End: s.Comment.End()}, s.Rules}
		switch {
		case s.Mistake != "":
			n.Message = s.Mistake
			n.Advice = `write //cancellint:ignore RULE[,RULE] reason; "cancellint explain" lists the rules`
		case used[i] || s.Nolint || v.hasGapAt(file, s):
			continue
		default:
			n.Message = "this directive silences no finding of " + strings.Join(s.Rules, " or ")
			n.Advice = "remove it, or put it on the line of the finding or right above its statement or function"
		}
		v.Notices = append(v.Notices, n)
	}
}

// hasGapAt reports whether the directive is about code that was not analysed.
func (v *Verdict) hasGapAt(file *ast.File, s directive.Scope) bool {
	return slices.ContainsFunc(v.Gaps, func(g Gap) bool {
		return s.Covers(g.Pos) || slices.ContainsFunc(file.Decls, func(d ast.Decl) bool {
			return d.Pos() <= min(g.Pos, s.Comment.Pos()) && max(g.Pos, s.Comment.Pos()) < d.End()
		})
	})
}

func holds(file *ast.File, pos token.Pos) bool {
	return file.FileStart <= pos && pos <= file.FileEnd
}
