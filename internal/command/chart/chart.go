// Package chart prints how long entry points can take, for people and for programs.
package chart

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/cancellint/cancellint/internal/finding/source"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/deadlines"
)

// A Report is what a run has to show.
type Report struct {
	Entries    []*deadlines.Entry
	Trees      bool   // text shows each entry point's tree, in place of the overview
	Unresolved bool   // text lists the calls that could not be resolved, as the other formats always do
	Dir        string // the directory that file names are shown from
}

// Formats holds the function that prints each format.
var Formats = map[string]func(*Report, io.Writer) error{
	"text": (*Report).text,
	"json": (*Report).json,
	"html": (*Report).html,
}

func (r *Report) file(at link.Place) string { return filepath.ToSlash(source.Short(r.Dir, at.File)) }

// place returns a line with its file's name in full.
func (r *Report) place(at link.Place) string {
	if at.Line == 0 {
		return ""
	}
	return fmt.Sprintf("%s:%d", r.file(at), at.Line)
}

// near is place with only the last folder.
func (r *Report) near(at link.Place) string {
	parts := strings.Split(r.place(at), "/")
	return strings.Join(parts[max(len(parts)-2, 0):], "/")
}

func duration(d time.Duration) string {
	text := d.String()
	if d > time.Second {
		text = d.Round(time.Millisecond).String()
	}
	if strings.HasSuffix(text, "m0s") {
		text = strings.TrimSuffix(text, "0s")
	}
	if strings.HasSuffix(text, "h0m") {
		text = strings.TrimSuffix(text, "0m")
	}
	return text
}

// worst returns a time as one word or figure.
func worst(t deadlines.Time) string {
	switch t.Certainty {
	case deadlines.Unbounded:
		return "no limit"
	case deadlines.Unknown:
		return "unknown"
	}
	return duration(t.Known)
}

// takes returns the time of a row, with how often a call is made and with the known part of an unknown time.
func takes(row *deadlines.Row) string {
	switch t := row.Takes; {
	case t.Certainty == deadlines.Unknown && t.Known > 0:
		return times(row) + duration(t.Known) + " + unknown"
	case t.Certainty == deadlines.Bounded:
		return times(row) + duration(t.Known)
	}
	return worst(row.Takes)
}

func times(row *deadlines.Row) string {
	if repeats(row) > 1 {
		return fmt.Sprintf("%d × ", row.Attempts)
	}
	return ""
}

// repeats returns how often a row's time adds up. A context's limit is used up only once, however many attempts there are.
func repeats(row *deadlines.Row) int {
	if row.Kind != deadlines.Slow || row.Limit == nil || row.Limit.Kind != deadlines.ByClient {
		return 1
	}
	return max(row.Attempts, 1)
}

// length returns a limit's length, with the setting that it comes from.
func length(l *deadlines.Limit) string {
	switch {
	case l == nil:
		return "none"
	case l.Setting == "":
		return worst(l.Length)
	case l.Length.Certainty == deadlines.Unknown:
		return l.Setting
	}
	return fmt.Sprintf("%s, by default %s", l.Setting, worst(l.Length))
}

var limitNames = map[deadlines.LimitKind]string{
	deadlines.ByContext: "context", deadlines.ByClient: "client timeout", deadlines.ByTimer: "timer", deadlines.ByConnection: "connection deadline",
}

// governs says which limit ends a row, and where that is set.
func (r *Report) governs(e *deadlines.Entry, row *deadlines.Row) string {
	l := row.Limit
	switch {
	case l == nil:
		return ""
	case l == e.Limit:
		return "the entry's limit"
	case row.Kind == deadlines.Waiting && l.Kind == deadlines.ByTimer && l.Setting == "":
		return "timer"
	}
	text := limitNames[l.Kind] + " " + length(l)
	if l.Length.Certainty == deadlines.Unknown && l.Setting == "" {
		text = limitNames[l.Kind] + " of unknown length"
	}
	text += " (" + r.near(l.At) + ")"
	if e.Kind == deadlines.Shutdown && l.EndsOnSignal() {
		return text + ", which the signal has ended"
	}
	if outer := l.Effective(); outer != l && outer.Length.Compare(l.Length) < 0 {
		text += ", cut to " + worst(outer.Length)
	}
	return text
}

// remark says where a row's context is left behind.
func (r *Report) remark(row *deadlines.Row) string {
	switch {
	case row.Lost.Line != 0:
		return "LOST at " + r.near(row.Lost)
	case row.Detached.Line != 0:
		return "detached at " + r.near(row.Detached)
	}
	return ""
}

func label(row *deadlines.Row) string {
	name := row.Name
	if row.OnFailure {
		name = "on failure: " + name
	}
	if row.Repeated {
		name += ", as above"
	}
	if row.Folded {
		name += " […]"
	}
	return name
}

// unreached returns how many of an entry point's slow calls its limit does not reach.
func unreached(e *deadlines.Entry) string {
	waited := 0
	for _, call := range e.Calls {
		if !call.Background {
			waited++
		}
	}
	return fmt.Sprintf("%d of %d", e.Unreached(), waited)
}
