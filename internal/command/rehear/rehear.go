// Package rehear has the judge decide findings again, once the command has linked the whole program.
package rehear

import (
	"slices"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/passes"

	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/link"
)

// All decides the pending findings again, and returns those that stand.
// The settled findings are the others, which a traced finding does not repeat.
func All(p *link.Program, pending, settled []record.Finding) (decided []record.Finding) {
	var traced []record.Finding
	for _, f := range pending {
		if f.Hearing.Site != 0 {
			traced = append(traced, f)
			continue
		}
		var evidence []judge.TracedStep
		f.Level, f.Because, evidence = judge.Rehear(p, f.Hearing)
		f.Steps = append(unshown(steps(evidence), f.Steps), f.Steps...)
		decided = append(decided, f)
	}
	taken := report.Lines[line]{}
	for _, f := range slices.Concat(settled, decided) {
		taken.Add(f.Rule, f.Level, lineOf(f.Span))
		for _, step := range f.Steps {
			taken.Add(f.Rule, f.Level, lineOf(step.Span))
		}
	}
	for _, f := range traced {
		if !taken.Has(f.Rule, lineOf(f.Span)) && retrace(p, &f) {
			taken.Add(f.Rule, f.Level, lineOf(f.Span))
			decided = append(decided, f)
		}
	}
	return decided
}

func retrace(p *link.Program, f *record.Finding) (stands bool) {
	pkg := p.Package(f.Hearing.Package)
	if pkg == nil {
		return f.Level != 0
	}
	found := passes.Rule(f.Rule).Retrace(p, f.Form, &pkg.Nodes[f.Hearing.Site])
	if found == nil {
		return false
	}
	f.Message, f.Advice, f.Steps = found.Message, found.Advice, steps(found.Steps)
	f.Level, f.Because = found.Level, found.Because
	return true
}

type line struct {
	file   string
	number int
}

func lineOf(s record.Span) line { return line{s.File, s.Line} }

func steps(traced []judge.TracedStep) (steps []record.Step) {
	for _, s := range traced {
		if s.Line != 0 {
			span := record.Span{File: s.File, Line: s.Line, Column: s.Column, EndLine: s.Line, EndColumn: s.EndColumn}
			steps = append(steps, record.Step{Span: span, Text: s.Text})
		}
	}
	return steps
}

// unshown returns the evidence that is on no line that is shown already.
func unshown(evidence, shown []record.Step) (fresh []record.Step) {
	for _, step := range evidence {
		onSameLine := func(other record.Step) bool { return lineOf(other.Span) == lineOf(step.Span) }
		if !slices.ContainsFunc(shown, onSameLine) && !slices.ContainsFunc(fresh, onSameLine) {
			fresh = append(fresh, step)
		}
	}
	return fresh
}
