package judge

import (
	"fmt"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
)

// A Trace is a site of a form whose path runs through the program, as that form describes it.
// In each package it is tried on that package alone, and the command tries it again on the whole.
type Trace struct {
	*link.Program
	Site *link.Node

	found   *Traced
	needs   []Answer
	intents []Answer
}

// A Traced is a finding at the site of a Trace.
type Traced struct {
	Message, Advice string
	Steps           []TracedStep
	Level           report.Level
	Because         []string
}

// A TracedStep is one place on the way to the harm, in any package.
type TracedStep struct {
	link.Place
	Text string
}

// Suspect says that the site has the defect.
func (t *Trace) Suspect(format string, args ...any) *Trace {
	t.found = &Traced{Message: fmt.Sprintf(format, args...)}
	return t
}

// Step adds a place, if there is one, to what the user is shown of the path. Steps on one line become one.
func (t *Trace) Step(at link.Place, format string, args ...any) *Trace {
	steps, text := t.found.Steps, fmt.Sprintf(format, args...)
	switch last := len(steps) - 1; {
	case at.Line == 0:
	case last >= 0 && steps[last].File == at.File && steps[last].Line == at.Line:
		steps[last].Text += "; " + text
	default:
		t.found.Steps = append(steps, TracedStep{at, text})
	}
	return t
}

// StepsFrom adds the path from the context that a caller holds, down to the function of the site.
func (t *Trace) StepsFrom(hold *link.Hold) *Trace {
	t.Step(hold.Context.Node.Place(), "the context %s", describe(hold.Context))
	for _, call := range abridged(hold.Path()) {
		t.Step(call.Place(), "its holder waits for %s", call.Callee())
	}
	return t
}

// StepsOfReach adds the handler or the loop that makes n run again and again.
func (t *Trace) StepsOfReach(n *link.Node) *Trace {
	for _, step := range t.Repeats(n).shown {
		t.Step(step.Place, "%s", step.Text)
	}
	return t
}

// StepsAlong adds the calls that pass a context on, up to the last.
func (t *Trace) StepsAlong(use *link.Use) *Trace {
	calls := use.Path()
	for _, call := range abridged(calls[:len(calls)-1]) {
		t.Step(call.Place(), "it goes to %s", call.Callee())
	}
	return t
}

// abridged keeps both ends of a long chain of calls.
func abridged(calls []*link.Node) []*link.Node {
	const kept = 3
	if len(calls) <= 2*kept {
		return calls
	}
	return slices.Concat(calls[:kept], calls[len(calls)-kept:])
}

// Advise says what to do. It must work at this very site.
func (t *Trace) Advise(format string, args ...any) *Trace {
	t.found.Advice = fmt.Sprintf(format, args...)
	return t
}

// Needs states what must be so, beyond the path, for the harm to happen.
func (t *Trace) Needs(answers ...Answer) *Trace {
	t.needs = append(t.needs, answers...)
	return t
}

// Retrace returns the finding of the named form at a site, or nil if the program does not show the defect.
func (r *Rule) Retrace(p *link.Program, form string, site *link.Node) *Traced {
	i := slices.IndexFunc(r.Forms, func(f Form) bool { return r.nameOf(f) == form })
	t := &Trace{Program: p, Site: site}
	if r.Forms[i].Trace(t); t.found == nil {
		return nil
	}
	ruling := ruling{level: report.Error}
	ruling.weighHarm(r.Forms[i].Harm)
	for _, need := range t.needs {
		ruling.weighNeed(need)
	}
	ruling.weighUse(t.isProduction(), r.Forms[i])
	for _, intent := range t.intents {
		ruling.allow(report.Note, intent.why)
	}
	ruling.weighRecord(form)
	t.found.Level, t.found.Because = ruling.decision()
	return t.found
}

// TryTraces returns a finding for each site, in a program of one package, at which a traced form can start.
// One whose defect the package does not show has no level: the whole program may yet show it.
func (r *Rule) TryTraces(p *link.Program) (findings []report.Finding) {
	pkg := p.Units[0]
	for _, form := range r.Forms {
		if form.Trace == nil {
			continue
		}
		for ref, site := range pkg.All() {
			if !form.StartsAt(site) || site.Place().Line == 0 {
				continue
			}
			f := report.Finding{Rule: r.Name, Form: r.nameOf(form), Hearing: &report.Hearing{Package: pkg.Path, Site: int32(ref)}}
			f.Pos, f.End = span(site.Place())
			if found := r.Retrace(p, f.Form, site); found != nil {
				f.Message, f.Advice, f.Steps = found.Message, found.Advice, localSteps(found.Steps)
				f.Level, f.Because = found.Level, found.Because
			}
			findings = append(findings, f)
		}
	}
	return findings
}

func span(at link.Place) (pos, end token.Pos) {
	return at.Pos, at.Pos + token.Pos(at.EndColumn-at.Column)
}

func localSteps(traced []TracedStep) (steps []report.Step) {
	for _, s := range traced {
		step := report.Step{Text: s.Text}
		step.Pos, step.End = span(s.Place)
		steps = append(steps, step)
	}
	return steps
}
