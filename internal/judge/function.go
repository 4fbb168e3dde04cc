package judge

import (
	"fmt"
	"go/token"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/syntax"
)

// A Function is what a form searches: the graph of one function, and its source.
type Function struct {
	*flow.Graph
	Source syntax.Package

	candidates []*Candidate
}

// NewFunction returns the function that a graph was built for.
func NewFunction(g *flow.Graph, source syntax.Package) *Function {
	return &Function{Graph: g, Source: source}
}

// maxStudied bounds the sites of one form in one function that get work whose cost grows with the function.
const maxStudied = 100

// IsCrowded reports whether the form has found too many sites here to weigh the path of each, or to prove a fix for each.
func (f *Function) IsCrowded() bool { return len(f.candidates) > maxStudied }

// Suspect starts a candidate at pos, which is on the line that the user must change.
func (f *Function) Suspect(pos token.Pos, format string, args ...any) *Candidate {
	c := &Candidate{in: f}
	c.finding.Message = fmt.Sprintf(format, args...)
	if c.finding.Pos, c.finding.End = f.Source.Span(pos); pos.IsValid() {
		f.candidates = append(f.candidates, c)
	}
	return c
}
