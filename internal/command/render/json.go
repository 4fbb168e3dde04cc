package render

import (
	"encoding/json"
	"io"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/report"
)

type jsonFinding struct {
	Rule string `json:"rule"`
	jsonStep
	Steps  []jsonStep `json:"steps"`
	Advice string     `json:"advice"`
	URL    string     `json:"url"`
	Fix    *jsonFix   `json:"fix,omitempty"`
}

type jsonStep struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
	Message   string `json:"message"`
}

type jsonFix struct {
	Message string     `json:"message"`
	File    string     `json:"file"`
	Edits   []jsonEdit `json:"edits"`
}

type jsonEdit struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Text  string `json:"text"`
}

func (r *Report) json(out io.Writer) error {
	step := func(s record.Span, message string) jsonStep {
		return jsonStep{r.slashed(s.File), s.Line, s.Column, s.EndLine, s.EndColumn, message}
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, f := range r.Findings {
		j := jsonFinding{Rule: f.Rule, jsonStep: step(f.Span, f.Message), Steps: []jsonStep{}, Advice: f.Advice, URL: report.URL(f.Rule)}
		for _, s := range f.Steps {
			j.Steps = append(j.Steps, step(s.Span, s.Text))
		}
		if f.Fix != nil {
			j.Fix = &jsonFix{Message: f.Fix.Message, File: r.slashed(f.Fix.File)}
			for _, e := range f.Fix.Edits {
				j.Fix.Edits = append(j.Fix.Edits, jsonEdit(e))
			}
		}
		if err := encoder.Encode(j); err != nil {
			return err
		}
	}
	return nil
}
