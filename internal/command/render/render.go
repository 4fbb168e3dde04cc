// Package render prints findings, for people and for programs.
package render

import (
	"io"
	"path/filepath"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/source"
)

// A Report is what a run has to show.
type Report struct {
	Findings []record.Finding
	Complete bool   // nothing failed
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

// wide returns the span with its columns in UTF-16 code units.
func (r *Report) wide(s record.Span) record.Span {
	s.Column = r.files.WideColumn(s.File, s.Line, s.Column)
	s.EndColumn = r.files.WideColumn(s.File, s.EndLine, s.EndColumn)
	return s
}
