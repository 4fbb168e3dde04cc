package chart

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/cancellint/cancellint/internal/finding/source"
	"github.com/cancellint/cancellint/internal/link/deadlines"
)

// maxRows is about two screens.
const maxRows = 100

// A line is a row at its place in the tree.
type line struct {
	*deadlines.Row
	last  []bool           // for each level down to its own, whether that has no more rows
	outer *deadlines.Limit // the limit that is set round it
}

func lines(e *deadlines.Entry) (all []line) {
	var add func(rows []*deadlines.Row, last []bool, outer *deadlines.Limit)
	add = func(rows []*deadlines.Row, last []bool, outer *deadlines.Limit) {
		for i, row := range rows {
			l := line{row, append(slices.Clip(last), i == len(rows)-1), outer}
			all = append(all, l)
			add(row.Rows, l.last, l.inner())
		}
	}
	add(e.Tree(maxRows), nil, e.Limit)
	return all
}

// inner returns the limit that is set round the rows below a line.
func (l line) inner() *deadlines.Limit {
	switch {
	case l.Limit != nil:
		return l.Limit.Effective()
	case l.Kind == deadlines.Beside && l.Background:
		return nil
	}
	return l.outer
}

func (l line) branches() string {
	var text strings.Builder
	for i, last := range l.last {
		switch own := i == len(l.last)-1; {
		case own && last:
			text.WriteString("└─ ")
		case own:
			text.WriteString("├─ ")
		case last:
			text.WriteString("   ")
		default:
			text.WriteString("│  ")
		}
	}
	return text.String()
}

// table prints rows in columns. Any cell may hold the user's text.
func table(out *bytes.Buffer, rows [][]string) {
	var padded bytes.Buffer
	w := tabwriter.NewWriter(&padded, 0, 0, 2, ' ', 0)
	for _, cells := range rows {
		for i := range cells {
			cells[i] = strings.ReplaceAll(source.Printable(cells[i]), "\t", " ")
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	w.Flush()
	for text := range strings.Lines(padded.String()) {
		out.WriteString(strings.TrimRight(text, " \n") + "\n")
	}
}

func (r *Report) text(w io.Writer) error {
	var out bytes.Buffer
	if !r.Trees && len(r.Entries) > 0 {
		r.overview(&out)
	}
	for _, e := range r.Entries {
		if !r.Trees && (!r.Unresolved || e.Unresolved == nil) {
			continue
		}
		if out.Len() > 0 {
			out.WriteString("\n")
		}
		r.heading(&out, e)
		if r.Trees {
			r.tree(&out, e)
		}
		r.unresolved(&out, e)
	}
	_, err := out.WriteTo(w)
	return err
}

func (r *Report) overview(out *bytes.Buffer) {
	rows := [][]string{{"ENTRY", "LIMIT", "AT WORST", "CALLS NOT REACHED", "UNRESOLVED"}}
	for _, e := range r.Entries {
		rows = append(rows, []string{e.Name, length(e.Limit), worst(e.Worst), unreached(e), strconv.Itoa(len(e.Unresolved))})
	}
	table(out, rows)
}

func (r *Report) declared(e *deadlines.Entry) string {
	if e.Limit == nil {
		return "declares no limit"
	}
	return fmt.Sprintf("limit %s (%s)", length(e.Limit), r.near(e.Limit.At))
}

func (r *Report) heading(out *bytes.Buffer, e *deadlines.Entry) {
	table(out, [][]string{{e.Name, r.near(e.At), r.declared(e), "at worst: " + worst(e.Worst)}})
}

func (r *Report) tree(out *bytes.Buffer, e *deadlines.Entry) {
	var rows [][]string
	for _, l := range lines(e) {
		at := ""
		if l.Kind != deadlines.Stage && l.Kind != deadlines.OneOf || l.Rows == nil {
			at = r.near(l.At)
		}
		notes := strings.TrimSpace(r.governs(e, l.Row) + "  " + r.remark(l.Row))
		rows = append(rows, []string{l.branches() + label(l.Row), takes(l.Row), at, notes})
	}
	if rows == nil {
		rows = [][]string{{"└─ nothing that is known to be slow"}}
	}
	table(out, rows)
}

func (r *Report) unresolved(out *bytes.Buffer, e *deadlines.Entry) {
	if e.Unresolved == nil {
		return
	}
	if !r.Unresolved {
		fmt.Fprintf(out, "unresolved calls: %d; -unresolved lists them\n", len(e.Unresolved))
		return
	}
	var rows [][]string
	for _, call := range e.Unresolved {
		rows = append(rows, []string{"unresolved:", r.place(call.At), call.Name})
	}
	table(out, rows)
}
