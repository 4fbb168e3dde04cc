package judge

import (
	"fmt"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/finding/report"
)

// A Candidate is one site of a defect, as its form describes it.
type Candidate struct {
	in      *Function
	finding report.Finding

	needs      []Answer
	intents    []Answer
	doubts     []flow.Doubt
	events     []*flow.Node // of its steps
	vetReports bool
}

// Step adds an event, unless it is nil, to what the user is shown of the path.
func (c *Candidate) Step(n *flow.Node, format string, args ...any) *Candidate {
	if n == nil {
		return c
	}
	for _, earlier := range c.events {
		c.doubts = append(c.doubts, flow.DoubtsBetween(earlier, n)...)
	}
	c.events = append(c.events, n)
	if n.Op == flow.Default {
		return c.StepAt(c.in.Source.DefaultCase(n.Pos()), format, args...)
	}
	return c.StepAt(n.Pos(), format, args...)
}

// StepAt adds a place. Steps at one place, as in a call into another package, become one.
func (c *Candidate) StepAt(pos token.Pos, format string, args ...any) *Candidate {
	steps, step := c.finding.Steps, c.in.step(pos, fmt.Sprintf(format, args...))
	switch last := len(steps) - 1; {
	case !pos.IsValid():
	case last >= 0 && steps[last].Pos == step.Pos:
		steps[last].Text += "; " + step.Text
	default:
		c.finding.Steps = append(steps, step)
	}
	return c
}

func (f *Function) step(pos token.Pos, text string) report.Step {
	step := report.Step{Text: text}
	step.Pos, step.End = f.Source.Span(pos)
	return step
}

// Advise says what to do. It must work at this very site.
func (c *Candidate) Advise(format string, args ...any) *Candidate {
	c.finding.Advice = fmt.Sprintf(format, args...)
	return c
}

// Fix offers edits that are proven safe, if there are any.
func (c *Candidate) Fix(message string, edits []analysis.TextEdit) *Candidate {
	if len(edits) > 0 {
		c.finding.Fix = &analysis.SuggestedFix{Message: message, TextEdits: edits}
	}
	return c
}

// CausedAt names the place that this site shares with the other sites of its defect.
func (c *Candidate) CausedAt(pos token.Pos) *Candidate {
	c.finding.Cause, _ = c.in.Source.Span(pos)
	return c
}

// Concerning names what is at fault, by where it is declared. Sites at one place that concern different things are each reported.
func (c *Candidate) Concerning(declared token.Pos) *Candidate {
	c.finding.Concerns = declared
	return c
}

// About names further places by which another rule may know the same defect.
func (c *Candidate) About(places ...token.Pos) *Candidate {
	for _, pos := range places {
		start, _ := c.in.Source.Span(pos)
		c.finding.Defect = append(c.finding.Defect, start)
	}
	return c
}

// Needs states what must be so, beyond the path, for the harm to happen.
func (c *Candidate) Needs(answers ...Answer) *Candidate {
	c.needs = append(c.needs, answers...)
	return c
}

// VetReports marks a site that stock go vet reports too. Users switch that check off in favour of ours.
func (c *Candidate) VetReports() *Candidate {
	c.vetReports = true
	return c
}
