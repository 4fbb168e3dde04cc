// Package render prints findings, for people and for programs.
package render

import (
	"io"
	"path/filepath"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/finding/source"
)

// A Report is what a run has to show.
type Report struct {
	Findings []record.Finding
	Complete bool   // all was analysed
	Why      bool   // show the judge's reasons, which JSON always has
	Dir      string // the directory that file names are shown from
	Version  string // of cancellint

	files source.Files
}

// Formats holds the function that prints each format.
var Formats = map[string]func(*Report, io.Writer) error{
	"text":   (*Report).text,
	"json":   (*Report).json,
	"sarif":  (*Report).sarif,
	"github": (*Report).github,
}

// slashed returns a file's name for a reader that may be on another system.
func (r *Report) slashed(file string) string {
	return filepath.ToSlash(source.Short(r.Dir, file))
}

// remarks returns the lines that follow a finding's steps: the reasons, if they are wanted, the advice, and where to read more.
func (r *Report) remarks(f record.Finding) (remarks []remark) {
	if r.Why {
		for _, reason := range f.Because {
			remarks = append(remarks, remark{"why:", reason})
		}
	}
	if f.Advice != "" {
		remarks = append(remarks, remark{"help:", f.Advice})
	}
	return append(remarks, pointer(f))
}

func pointer(f record.Finding) remark { return remark{"see:", report.Explain(f.Rule)} }

type remark struct{ label, text string }

func (m remark) String() string { return m.label + " " + m.text }

// wide returns the span with its columns in UTF-16 code units.
func (r *Report) wide(s record.Span) record.Span {
	s.Column = r.files.WideColumn(s.File, s.Line, s.Column)
	s.EndColumn = r.files.WideColumn(s.File, s.EndLine, s.EndColumn)
	return s
}
