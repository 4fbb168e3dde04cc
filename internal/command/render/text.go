package render

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/source"
)

var (
	bold   = color.New(color.Bold).Sprint
	red    = color.New(color.FgRed, color.Bold).Sprint
	yellow = color.New(color.FgYellow).Sprint
	blue   = color.New(color.FgBlue).Sprint
	green  = color.New(color.FgGreen).Sprint
)

func (r *Report) text(out io.Writer) error {
	w := bufio.NewWriter(out)
	for i, f := range r.Findings {
		if i > 0 {
			fmt.Fprintln(w)
		}
		fmt.Fprintf(w, "%s %s %s\n", bold(r.place(f.Span)+":"), printable(f.Message), red("("+f.Rule+")"))
		r.path(w, f)
	}
	return w.Flush()
}

// path prints the steps of a finding, each under its line of source, and the advice.
func (r *Report) path(w io.Writer, f record.Finding) {
	steps := f.Steps
	if !slices.ContainsFunc(steps, func(s record.Step) bool { return s.File == f.File && s.Line == f.Line }) {
		steps = withStepAt(steps, f.Span)
	}
	digits, margin := r.measure(steps)
	gutter := func(label, bar string) string { return blue(fmt.Sprintf("  %*s %s", digits, label, bar)) }

	previous := record.Span{File: f.File}
	for _, s := range steps {
		paint := yellow
		if s.File == f.File && s.Line == f.Line {
			paint = red
		}
		line, ok := r.files.Line(s.File, s.Line)
		if !ok {
			if s.Text != "" {
				fmt.Fprintln(w, gutter("", ">"), r.place(s.Span)+":", paint(printable(s.Text)))
			}
			continue
		}
		if s.File != previous.File {
			fmt.Fprintln(w, gutter("", ">"), r.place(s.Span))
		}
		if s.File != previous.File || s.Line != previous.Line {
			fmt.Fprintln(w, gutter(strconv.Itoa(s.Line), "|"), strings.TrimPrefix(printable(line), strings.Repeat(" ", margin)))
		}
		start, length := extent(line, s.Span)
		label := strings.TrimSpace(strings.Repeat("^", length) + " " + printable(s.Text))
		fmt.Fprintln(w, gutter("", "|"), strings.Repeat(" ", max(start-margin, 0))+paint(label))
		previous = s.Span
	}
	if f.Advice != "" {
		fmt.Fprintln(w, gutter("", "="), green("help:"), printable(f.Advice))
	}
}

// withStepAt adds a step without words, before the first one that lies below it.
func withStepAt(steps []record.Step, at record.Span) []record.Step {
	i := slices.IndexFunc(steps, func(s record.Step) bool { return s.File != at.File || s.Line > at.Line })
	if i < 0 {
		i = len(steps)
	}
	return slices.Insert(slices.Clone(steps), i, record.Step{Span: at})
}

// measure returns the width of the steps' line numbers, and the indentation that all their lines share.
func (r *Report) measure(steps []record.Step) (digits, margin int) {
	margin = math.MaxInt
	for _, s := range steps {
		digits = max(digits, len(strconv.Itoa(s.Line)))
		if line, ok := r.files.Line(s.File, s.Line); ok {
			line = printable(line)
			margin = min(margin, len(line)-len(strings.TrimLeft(line, " ")))
		}
	}
	return digits, margin
}

// extent returns the cells of a terminal that the span takes on its first line.
func extent(line string, s record.Span) (start, length int) {
	width := func(text string) int { return uniseg.StringWidth(printable(text)) }
	start, end := width(source.Before(line, s.Column)), width(line)
	if s.EndLine == s.Line {
		end = width(source.Before(line, s.EndColumn))
	}
	return start, max(end-start, 1)
}

func (r *Report) place(s record.Span) string {
	return fmt.Sprintf("%s:%d:%d", printable(source.Short(r.Dir, s.File)), s.Line, s.Column)
}

// printable keeps the user's text from acting on the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(strings.TrimPrefix(text, source.BOM), "\t", "    "))
}
