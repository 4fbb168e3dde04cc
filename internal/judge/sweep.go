package judge

import (
	"go/token"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/syntax"
)

// A Sweep is a look at a package's source for what stock go vet reports and no graph has shown.
// With no path to weigh, its findings are warnings, unless a comment tells go vet that they are meant.
type Sweep struct {
	Package *flow.Package
	Source  syntax.Package

	found   map[[2]token.Pos]bool // by site and cause
	unbuilt *Function             // it has no graph, and only collects the candidates
}

// HasFound reports whether another form of the rule has a finding at a site, with this cause.
func (s *Sweep) HasFound(site, cause token.Pos) bool {
	site, _ = s.Source.Span(site)
	cause, _ = s.Source.Span(cause)
	return s.found[[2]token.Pos{site, cause}]
}

// Suspect is [Function.Suspect] for a candidate that states no needs.
func (s *Sweep) Suspect(pos token.Pos, format string, args ...any) *Candidate {
	return s.unbuilt.Suspect(pos, format, args...)
}

// Sweep returns what the rule's sweeping forms add to its findings in a package.
func (r *Rule) Sweep(pkg *flow.Package, source syntax.Package, found []report.Finding) (more []report.Finding) {
	for _, form := range r.Forms {
		if form.Sweep == nil {
			continue
		}
		s := &Sweep{pkg, source, map[[2]token.Pos]bool{}, NewFunction(nil, source)}
		for _, f := range found {
			s.found[[2]token.Pos{f.Pos, f.Cause}] = true
		}
		form.Sweep(s)
		for _, c := range s.unbuilt.candidates {
			f := c.finding
			f.Rule, f.Form = r.Name, r.nameOf(form)
			f.Level, f.Because = report.Warning, []string{"Stock go vet reports it, so it is a warning."}
			if source.SilencesVet(f.Cause) {
				f.Level, f.Because = report.Note, []string{silencedForVet}
			}
			more = append(more, f)
		}
	}
	return more
}
