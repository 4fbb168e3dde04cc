package deadlines

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/link"
)

// A Row is a line of an entry point's tree. Its time is what it takes if nothing before it has used up any.
type Row struct {
	Call
	Kind      RowKind
	OnFailure bool // it runs only after an error
	Repeated  bool // its rows are shown further up
	Rows      []*Row
}

// A RowKind is a kind of row.
type RowKind uint8

// The kinds of row.
const (
	Stage   RowKind = iota // its rows run in turn; its Limit is one that it sets
	Repeat                 // likewise, as often as its name says
	OneOf                  // of its rows runs
	Beside                 // its rows run in a goroutine
	Slow                   // a call
	Waiting                // a pause, or a wait for something in the program
	Omitted                // it stands for alternatives that are no worse than those shown
)

// maxAlternatives bounds the implementations of an interface that are shown.
const maxAlternatives = 3

// Tree returns the calls that lead to something slow.
func (e *Entry) Tree() []*Row {
	t := treeBuilder{e, map[**step]bool{}}
	rows := t.inside(e.root, position{attempts: 1})
	for len(rows) == 1 && rows[0].Kind == Stage && rows[0].Limit == nil && rows[0].Rows != nil {
		rows = rows[0].Rows
	}
	return rows
}

type treeBuilder struct {
	*Entry
	shown map[**step]bool // functions, by their steps
}

func (t treeBuilder) inside(s *step, p position) (rows []*Row) {
	if s == nil {
		return nil
	}
	for _, part := range s.steps {
		rows = append(rows, t.rows(part, p.in(s))...)
	}
	return rows
}

func (t treeBuilder) row(kind RowKind, name string, s *step, p position) *Row {
	return &Row{Kind: kind, Call: Call{Name: name, At: s.at, Takes: t.clock.alone(s), Attempts: p.attempts, Background: p.background}}
}

// group returns a row that holds some others, or none if there are none.
func (t treeBuilder) group(kind RowKind, name string, s *step, p position) []*Row {
	row := t.row(kind, name, s, p)
	if row.Rows = t.inside(s, p); row.Rows == nil {
		return nil
	}
	row.Background = row.Background || s.kind == apart
	return []*Row{row}
}

func (t treeBuilder) rows(s *step, p position) []*Row {
	if !s.shows {
		return nil
	}
	switch s.kind {
	case function:
		return t.function(s, p)
	case call, choice:
		return t.alternatives(s, p)
	case loop:
		return t.group(Repeat, loopName(s), s, p)
	case fork:
		return t.group(Beside, "in parallel", s, p)
	case throttled:
		return t.group(Beside, "in parallel, a few at a time", s, p)
	case apart:
		return t.group(Beside, "in the background", s, p)
	case abandon:
		rows := t.group(Stage, s.name+" answers without waiting", s, p)
		for _, row := range rows {
			row.Limit = s.limits[0]
		}
		return rows
	case inTurn:
		rows := t.inside(s, p)
		for _, row := range rows {
			row.OnFailure = row.OnFailure || s.onFailure
		}
		return rows
	}
	row := &Row{Kind: Waiting, Call: t.call(s, p)}
	if row.Attempts = p.attempts; s.kind == slow {
		row.Kind = Slow
	}
	return []*Row{row}
}

func loopName(s *step) string {
	switch {
	case s.count == 0 && s.own == forever:
		return "again and again"
	case s.count == 0:
		return "in a loop"
	case s.via != "":
		return fmt.Sprintf("up to %d times (%s)", s.count, s.via)
	case s.count == 1:
		return "once"
	}
	return fmt.Sprintf("up to %d times", s.count)
}

// function leaves out the rows of middleware and of literals, and lifts what is in them.
func (t treeBuilder) function(s *step, p position) []*Row {
	row := t.row(Stage, s.name, s, p)
	row.Limit, row.Repeated = s.opening(), t.shown[&s.steps[0]]
	t.shown[&s.steps[0]] = true
	switch {
	case row.Repeated && s.wraps:
		return nil
	case s.wraps, s.isPart, s.name == "" && (row.Limit == nil || row.Limit == t.Limit) && !row.Repeated:
		return t.inside(s, p)
	case s.name == "":
		row.Name = literal
	}
	if row.Limit == t.Limit {
		row.Limit = nil
	}
	if row.Repeated && s.name == "" {
		return nil
	}
	if row.Repeated {
		return []*Row{row}
	}
	if row.Rows = t.inside(s, p); row.Rows == nil {
		return nil
	}
	return []*Row{merged(row)}
}

const (
	literal  = "func"
	arrow    = " → "
	maxChain = 56 // bytes
)

// merged joins a function's row with the only one in it.
func merged(row *Row) *Row {
	if len(row.Rows) != 1 {
		return row
	}
	inner := row.Rows[0]
	isCall := inner.Kind == Stage || inner.Kind == Slow
	losesLimit := row.Limit != nil && row.Limit != inner.Limit
	if !isCall || losesLimit || inner.OnFailure || inner.Takes != row.Takes {
		return row
	}
	names := strings.Split(row.Name+arrow+inner.Name, arrow)
	for len(names) > 2 && len(strings.Join(names, arrow)) > maxChain {
		names = slices.Delete(names, 1, 2) // the first and the last say most
	}
	inner.Name = strings.Join(slices.DeleteFunc(names, func(name string) bool { return name == literal }), arrow)
	return inner
}

func (t treeBuilder) alternatives(s *step, p position) []*Row {
	ways := slices.DeleteFunc(slices.Clone(s.steps), func(way *step) bool { return !way.shows })
	if len(ways) == 1 || s.wraps {
		return t.inside(s, p)
	}
	row := t.row(OneOf, "one of", s, p)
	if s.via != "" {
		row.Name = s.via + ", one of"
	}
	slices.SortStableFunc(ways, func(a, b *step) int { return t.clock.alone(b).Compare(t.clock.alone(a)) })
	for i, way := range ways {
		if i == maxAlternatives && len(ways) > i+1 {
			row.Rows = append(row.Rows, t.row(Omitted, fmt.Sprintf("and %d more", len(ways)-i), way, p))
			row.Rows[len(row.Rows)-1].At = link.Place{}
			break
		}
		rows := t.rows(way, p)
		if len(rows) > 1 {
			branch := t.row(Stage, "in turn", way, p)
			branch.Rows, rows = rows, []*Row{branch}
		}
		row.Rows = append(row.Rows, rows...)
	}
	if len(row.Rows) <= 1 {
		return row.Rows
	}
	return []*Row{row}
}
