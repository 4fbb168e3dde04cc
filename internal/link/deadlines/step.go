package deadlines

import (
	"slices"

	"github.com/cancellint/cancellint/internal/link"
)

// A step is a part of what an entry point does, reduced to what bears on time. Steps are shared between callers. A nil step takes no time.
type step struct {
	kind  stepKind
	name  string
	at    link.Place
	steps []*step

	own    Time     // of a wait: how long it takes if no limit ends it. Of a loop: what it comes to if its count is not known.
	limits []*Limit // that end a wait; that a start or a fork sets
	count  int64    // of a loop, or 0
	passes []*step  // of a loop whose passes differ
	via    string   // of a call through an interface

	lost, detached link.Place

	leaves     bool // an arm that ends its function
	onFailure  bool
	wraps      bool // it is middleware, and holds the rest of the request
	isPart     bool // a function, less what it defers
	serves     bool // it gives a request to a handler
	isCallback bool // a loop that stands for a library's calls of a function
	isSignal   bool // a wait for the signal to shut down

	declares *Limit   // the shortest that a handler in it is given
	gates    []*Limit // once one of these has run out, the step fails and ends its loop or function
	free     []*Limit // that bear on it, and are started before it
	waits    bool     // it holds some wait
	shows    bool     // it holds one that is not just unresolved

	listed listing
}

type stepKind uint8

const (
	inTurn     stepKind = iota
	function            // steps in turn, which an arm can leave
	call                // of one of some functions
	choice              //
	loop                //
	fork                // a goroutine that is waited for later
	throttled           // goroutines of which only a few run at a time
	apart               // one that is not
	abandon             // steps that are waited for until a limit, and then run on
	start               // of a limit
	gate                // a look at whether a context has ended
	join                // a wait for forks
	pause               //
	wait                // for a lock, a permit or a channel
	slow                // call
	unresolved          // call
)

func (s *step) isWait() bool { return s.kind >= join }

// done works out what follows from a step's parts.
func (s *step) done() *step {
	s.steps = slices.DeleteFunc(s.steps, func(part *step) bool { return part == nil })
	s.waits, s.shows = s.isWait(), s.isWait() && s.kind != unresolved && s.kind != join
	var started []*Limit
	need := func(limits []*Limit) {
		for _, l := range limits {
			if !l.floating && !slices.Contains(started, l) && !slices.Contains(s.free, l) {
				s.free = append(s.free, l)
			}
		}
	}
	if s.kind != start {
		need(s.limits)
	}
	need(s.gates)
	for _, part := range slices.Concat(s.steps, s.passes) {
		s.waits, s.shows, s.wraps = s.waits || part.waits, s.shows || part.shows, s.wraps || part.wraps
		if s.serves = s.serves || part.serves; part.declares != nil {
			s.declares = shortest(slices.Concat(s.declares.chain(), part.declares.chain()))
		}
		if part.kind == start {
			started = append(started, part.limits...)
		}
		if s.kind != apart {
			need(part.free)
		}
		if s.kind == inTurn || s.kind == function {
			s.gates = append(s.gates, part.gates...)
		}
	}
	s.gates = slices.DeleteFunc(s.gates, func(l *Limit) bool { return !slices.Contains(s.free, l) })
	return s
}

// opening returns the limit that a function gives a context before it waits for anything, or nil.
func (s *step) opening() *Limit {
	if s == nil {
		return nil
	}
	for _, part := range s.steps {
		switch {
		case part.kind == start && part.limits[0].Kind == ByContext:
			return part.limits[0]
		case part.isPart:
			return part.opening()
		case part.shows:
			return nil
		}
	}
	return nil
}

// uses reports whether a limit that a function starts bears on any of its steps.
func (s *step) uses(l *Limit) bool {
	return slices.ContainsFunc(s.steps, func(part *step) bool { return slices.Contains(part.free, l) || part.isPart && part.uses(l) })
}

// holding returns s with its parts, or nil if they neither wait nor bear on a limit.
func (s step) holding(parts ...*step) *step {
	if !slices.ContainsFunc(parts, func(part *step) bool { return part != nil }) && s.declares == nil {
		return nil
	}
	return s.with(parts)
}

func (s step) with(parts []*step) *step {
	s.steps = parts
	if s.done(); !s.waits && len(s.gates) == 0 && s.declares == nil {
		return nil
	}
	return &s
}

// placed gives a step, if there is one, the place of a node.
func (s *step) placed(n *link.Node) *step {
	if s != nil {
		s.at = n.Place()
	}
	return s
}
