package deadlines

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/link"
)

// A position is how a step is reached.
type position struct {
	attempts   int // or 0 if that is not known
	background bool
}

// maxAttempts is the most that are counted.
const maxAttempts = 1_000_000

func (p position) in(s *step) position {
	switch s.kind {
	case loop:
		if p.attempts *= int(min(s.count, maxAttempts+1)); p.attempts > maxAttempts {
			p.attempts = 0
		}
	case apart:
		return position{attempts: 1, background: true}
	}
	return p
}

// A listing is how a step has been reached from the entry point that was listed last.
type listing struct {
	entry              *Entry
	waited, background int // the most attempts
}

// raise reports whether a position is new, or has more attempts than before.
func (l *listing) raise(e *Entry, p position) bool {
	if l.entry != e {
		*l = listing{entry: e}
	}
	most, attempts := &l.waited, cmp.Or(p.attempts, maxAttempts+1)
	if p.background {
		most = &l.background
	}
	isNew := attempts > *most
	*most = max(*most, attempts)
	return isNew
}

// list gives the entry point its flat lists. A call is listed once for each way in which it is limited.
func (e *Entry) list() {
	index := map[Call]int{}
	var walk func(s *step, p position)
	walk = func(s *step, p position) {
		if s == nil || !s.waits || !s.listed.raise(e, p) {
			return
		}
		for _, part := range s.steps {
			walk(part, p.in(s))
		}
		list := e.listFor(s, p)
		if list == nil {
			return
		}
		call := e.call(s, p)
		if s.kind == unresolved {
			call = Call{Name: s.name, At: s.at}
		}
		i, known := index[call]
		if !known {
			i, index[call] = len(*list), len(*list)
			*list = append(*list, call)
		}
		if old := &(*list)[i].Attempts; !known || *old != 0 && (p.attempts == 0 || p.attempts > *old) {
			*old = p.attempts
		}
	}
	walk(e.root, position{attempts: 1})
}

func (e *Entry) listFor(s *step, p position) *[]Call {
	switch {
	case s.kind == slow:
		return &e.Calls
	case s.kind == pause, s.kind == wait:
		return &e.Waits
	case s.kind == unresolved && !p.background:
		return &e.Unresolved
	}
	return nil
}

func (e *Entry) call(s *step, p position) Call {
	call := Call{Name: s.name, At: s.at, Limit: shortest(s.limits), Takes: s.own, Lost: s.lost, Detached: s.detached, Background: p.background}
	for _, l := range s.limits {
		if l.Kind != byGoroutine {
			call.Takes = sooner(call.Takes, e.clock.remaining(l, 0, nil))
		}
	}
	if call.Reached = slices.Contains(s.limits, e.Limit); call.Reached || e.Kind == Shutdown {
		call.Lost = link.Place{} // the entry point has to start afresh
	}
	return call
}
