package render

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"github.com/cancellint/cancellint/internal/finding/record"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/finding/source"
)

var (
	bold   = color.New(color.Bold).Sprint
	red    = color.New(color.FgRed, color.Bold).Sprint
	yellow = color.New(color.FgYellow).Sprint
	blue   = color.New(color.FgBlue).Sprint
	green  = color.New(color.FgGreen).Sprint
)

var levelColours = map[report.Level]func(...any) string{
	report.Error:   red,
	report.Warning: color.New(color.FgYellow, color.Bold).Sprint,
	report.Note:    color.New(color.FgBlue, color.Bold).Sprint,
}

func (r *Report) text(out io.Writer) error {
	w := bufio.NewWriter(out)
	explained := map[string]bool{} // by rule
	for i, sites := range byDefect(r.Findings) {
		if i > 0 {
			fmt.Fprintln(w)
		}
		saidSteps, saidRemarks := map[record.Step]bool{}, map[remark]bool{pointer(sites[0]): explained[sites[0].Rule]}
		explained[sites[0].Rule] = true
		for _, f := range sites {
			paint := levelColours[f.Level]
			fmt.Fprintln(w, bold(r.place(f.Span)+":"), paint(f.Level.String()+":"), source.Printable(f.Message), paint("("+f.Rule+")"))
			r.path(w, f, unsaid(saidSteps, f.Steps), unsaid(saidRemarks, r.remarks(f)))
		}
	}
	return w.Flush()
}

// byDefect puts the later sites of each defect with its first.
func byDefect(findings []record.Finding) (defects [][]record.Finding) {
	type defect struct {
		rule  string
		cause record.Span
	}
	index := map[defect]int{}
	for _, f := range findings {
		if f.Cause != nil {
			d := defect{f.Rule, *f.Cause}
			if i, ok := index[d]; ok {
				defects[i] = append(defects[i], f)
				continue
			}
			index[d] = len(defects)
		}
		defects = append(defects, []record.Finding{f})
	}
	return defects
}

// unsaid returns the items that are not in said, and adds them to it.
func unsaid[T comparable](said map[T]bool, items []T) []T {
	fresh := slices.DeleteFunc(slices.Clone(items), func(item T) bool { return said[item] })
	for _, item := range fresh {
		said[item] = true
	}
	return fresh
}

// path prints steps of a finding, each under its line of source, and then the remarks.
func (r *Report) path(w io.Writer, f record.Finding, steps []record.Step, remarks []remark) {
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
				fmt.Fprintln(w, gutter("", ">"), r.place(s.Span)+":", paint(source.Printable(s.Text)))
			}
			continue
		}
		if s.File != previous.File {
			fmt.Fprintln(w, gutter("", ">"), r.place(s.Span))
		}
		if s.File != previous.File || s.Line != previous.Line {
			fmt.Fprintln(w, gutter(strconv.Itoa(s.Line), "|"), strings.TrimPrefix(source.Printable(line), strings.Repeat(" ", margin)))
		}
		start, length := extent(line, s.Span)
		label := strings.TrimSpace(strings.Repeat("^", length) + " " + source.Printable(s.Text))
		fmt.Fprintln(w, gutter("", "|"), strings.Repeat(" ", max(start-margin, 0))+paint(label))
		previous = s.Span
	}
	for _, remark := range remarks {
		fmt.Fprintln(w, gutter("", "="), green(remark.label), source.Printable(remark.text))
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
			line = source.Printable(line)
			margin = min(margin, len(line)-len(strings.TrimLeft(line, " ")))
		}
	}
	return digits, margin
}

// extent returns the cells of a terminal that the span takes on its first line.
func extent(line string, s record.Span) (start, length int) {
	width := func(text string) int { return uniseg.StringWidth(source.Printable(text)) }
	start, end := width(source.Before(line, s.Column)), width(line)
	if s.EndLine == s.Line {
		end = width(source.Before(line, s.EndColumn))
	}
	return start, max(end-start, 1)
}

func (r *Report) place(s record.Span) string {
	return fmt.Sprintf("%s:%d:%d", source.Printable(source.Short(r.Dir, s.File)), s.Line, s.Column)
}
