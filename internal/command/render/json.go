package render

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/finding/source"
)

type jsonFinding struct {
	Rule  string `json:"rule"`
	Form  string `json:"form"`
	Level string `json:"level"`
	jsonStep
	Steps   []jsonStep `json:"steps"`
	Because []string   `json:"because"`
	Advice  string     `json:"advice"`
	See     string     `json:"see"`
	URL     string     `json:"url"`
	Fix     *jsonFix   `json:"fix,omitempty"`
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
	for _, f := range r.Findings {
		j := jsonFinding{
			Rule: f.Rule, Form: f.Form, Level: f.Level.String(), jsonStep: step(f.Span, f.Message),
			Steps: []jsonStep{}, Because: append([]string{}, f.Because...), Advice: f.Advice,
			See: report.Explain(f.Rule), URL: report.URL(f.Rule),
		}
		for _, s := range f.Steps {
			j.Steps = append(j.Steps, step(s.Span, s.Text))
		}
		if f.Fix != nil {
			j.Fix = &jsonFix{Message: f.Fix.Message, File: r.slashed(f.Fix.File)}
			for _, e := range f.Fix.Edits {
				j.Fix.Edits = append(j.Fix.Edits, jsonEdit(e))
			}
		}
		if err := writeJSON(out, j, ""); err != nil {
			return err
		}
	}
	return nil
}

// writeJSON also escapes the characters that JSON allows and a terminal obeys, which changes no value.
func writeJSON(out io.Writer, value any, indent string) error {
	var encoded, escaped strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	for _, r := range encoded.String() {
		if r != '\n' && source.Acts(r) {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	_, err := io.WriteString(out, escaped.String())
	return err
}
