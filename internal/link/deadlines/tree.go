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
	Folded    bool // there is no room for its rows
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

// Tree returns the calls that lead to something slow, down to the deepest level that fits in so many rows.
func (e *Entry) Tree(room int) []*Row {
	t := treeBuilder{e, map[visit][]*Row{}}
	all := t.inside(e.root, position{attempts: 1})
	for len(all) == 1 && all[0].Kind == Stage && all[0].Limit == nil {
		all = all[0].Rows
	}
	var tree []*Row
	for depth := 1; ; depth++ {
		cut := pruning{shown: map[**Row]bool{}}
		deeper := cut.copy(all, depth)
		if depth > 1 && cut.rows > room {
			return tree
		}
		if tree = deeper; !cut.folded {
			return tree
		}
	}
}

// A pruning turns rows, which callers share, into a tree.
type pruning struct {
	shown  map[**Row]bool // lists of rows
	rows   int
	folded bool
}

func (p *pruning) copy(rows []*Row, depth int) (tree []*Row) {
	for _, shared := range rows {
		row := *shared
		switch {
		case row.Rows == nil:
		case p.shown[&row.Rows[0]]:
			row.Rows, row.Repeated = nil, true
		case depth == 1:
			row.Rows, row.Folded, p.folded = nil, true, true
		default:
			p.shown[&row.Rows[0]] = true
			row.Rows = p.copy(row.Rows, depth-1)
		}
		tree, p.rows = append(tree, &row), p.rows+1
	}
	return tree
}

type visit struct {
	*step
	position
}

type treeBuilder struct {
	*Entry
	known map[visit][]*Row
}

func (t treeBuilder) inside(s *step, p position) (rows []*Row) {
	if s == nil {
		return nil
	}
	for _, part := range s.steps {
		more := t.rows(part, p.in(s))
		if part.serves || part.wraps {
			// Middleware may pass a request on at several places. The last is the one after its own work.
			rows = slices.DeleteFunc(rows, func(row *Row) bool { return slices.Contains(more, row) })
		}
		rows = append(rows, more...)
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
	if s.kind == abandon {
		row.Limit = s.limits[0]
	}
	return []*Row{row}
}

func (t treeBuilder) rows(s *step, p position) []*Row {
	if !s.shows {
		return nil
	}
	rows, known := t.known[visit{s, p}]
	if !known {
		rows = t.newRows(s, p)
		t.known[visit{s, p}] = rows
	}
	return rows
}

func (t treeBuilder) newRows(s *step, p position) []*Row {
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
		return t.group(Stage, s.name+" stops waiting", s, p)
	case inTurn:
		rows := t.inside(s, p)
		for i := 0; i < len(rows) && s.onFailure && !s.serves && !s.wraps; i++ {
			rows[i] = new(*rows[i])
			rows[i].OnFailure = true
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

const (
	literal  = "func"
	arrow    = " → "
	maxChain = 56 // bytes of names with arrows between them
)

// function leaves out the rows of middleware and of literals, and lifts what is in them.
func (t treeBuilder) function(s *step, p position) []*Row {
	row := t.row(Stage, s.name, s, p)
	if limit := s.opening(); limit != t.Limit {
		row.Limit = limit
	}
	switch row.Rows = t.inside(s, p); {
	case row.Rows == nil, s.wraps, s.serves, s.isPart, s.name == "" && row.Limit == nil:
		return row.Rows
	case s.name == "":
		row.Name = literal
	}
	return []*Row{merged(row)}
}

// merged joins a function's row with the only one in it.
func merged(row *Row) *Row {
	inner := *row.Rows[0]
	isCall := inner.Kind == Stage || inner.Kind == Slow
	losesLimit := row.Limit != nil && row.Limit != inner.Limit
	if len(row.Rows) > 1 || !isCall || losesLimit || inner.OnFailure || inner.Takes != row.Takes {
		return row
	}
	names := slices.DeleteFunc(strings.Split(row.Name+arrow+inner.Name, arrow), func(name string) bool { return name == literal })
	for len(names) > 2 && len(strings.Join(names, arrow)) > maxChain {
		names = slices.Delete(names, 1, 2) // the first and the last say most
	}
	if len(names) > 0 {
		inner.Name = strings.Join(names, arrow)
	}
	return &inner
}

// maxAlternatives bounds the branches, or the implementations of an interface, that are shown.
const maxAlternatives = 3

func (t treeBuilder) alternatives(s *step, p position) []*Row {
	var ways []*step
	for _, way := range s.steps {
		isSame := func(other *step) bool { return slices.Equal(t.rows(other, p), t.rows(way, p)) }
		if t.rows(way, p) != nil && !slices.ContainsFunc(ways, isSame) {
			ways = append(ways, way)
		}
	}
	switch {
	case len(ways) == 1:
		return t.rows(ways[0], p)
	case len(ways) == 0, s.wraps:
		return t.inside(s, p)
	}
	row := t.row(OneOf, "one of", s, p)
	if s.via != "" {
		row.Name = s.via + ", one of"
	}
	slices.SortStableFunc(ways, func(a, b *step) int { return t.clock.alone(b).Compare(t.clock.alone(a)) })
	for i, way := range ways {
		if i == maxAlternatives && len(ways) > i+1 {
			rest := t.row(Omitted, fmt.Sprintf("and %d more", len(ways)-i), way, p)
			rest.At, row.Rows = link.Place{}, append(row.Rows, rest)
			break
		}
		rows := t.rows(way, p)
		if len(rows) > 1 {
			branch := t.row(Stage, "in turn", way, p)
			branch.Rows, rows = rows, []*Row{branch}
		}
		row.Rows = append(row.Rows, rows...)
	}
	return []*Row{row}
}
