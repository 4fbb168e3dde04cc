package link

import (
	"math"
	"slices"
	"time"

	"github.com/cancellint/cancellint/internal/link/outline"
)

// An Atom is one thing that a value may be.
type Atom struct {
	Node *Node // where it comes from; for a context, what gives it its Ending

	Func *Func  // of a Function
	Type string // of a Concrete

	// N is a Number's value, or the longest that a context can last, in nanoseconds.
	N     int64
	Units int8 // how many units of time were multiplied into a Number

	Kind    Kind
	Ending  Ending
	Origin  Origin
	Wrapped bool // of a Failure
}

// A Kind is a kind of atom.
type Kind uint8

// The kinds.
const (
	Unknown  Kind = iota
	Function      //
	Concrete      // the type in an interface
	Object        // a client or a server
	Number        //
	Context       //
	Failure       // the error of a context that has ended
)

// An Ending is how a context can end. Each one serves wherever an earlier one is needed.
type Ending uint8

// The endings.
const (
	Never      Ending = iota
	AtAll             // if only at shutdown
	MidRun            // while the program goes on
	ByDeadline        //
)

// An Origin is what a context descends from.
type Origin uint8

// The origins.
const (
	Background Origin = iota // or TODO, or a request that was made with no context
	Detached                 // on purpose
	Request                  // that the program serves
	Caller                   // of a library's API, who may give it any deadline
	Process                  // a command's, which a signal may end
	Unseen                   // code out of sight
)

// NoLimit is the N of a context whose deadline, if it has one, is not known.
const NoLimit = math.MaxInt64

// Duration returns a Number, or a context's limit, as a duration.
func (a Atom) Duration() time.Duration { return time.Duration(a.N) }

// IsSetting reports whether a Number is only the default of something that the user can set.
func (a Atom) IsSetting() bool { return a.Node != nil && a.Node.Op == outline.Setting }

// isLike reports whether the link keeps just one of two atoms.
func (a *Atom) isLike(b *Atom) bool {
	switch {
	case a.Kind != b.Kind:
		return false
	case a.Kind == Object:
		return a.Node == b.Node
	case a.Kind == Number:
		return a.N == b.N && a.Units == b.Units && a.IsSetting() == b.IsSetting()
	}
	if a.Func != b.Func || a.Type != b.Type {
		return false
	}
	return a.Ending == b.Ending && a.Origin == b.Origin && a.Wrapped == b.Wrapped
}

// The most atoms that a value has. That keeps the link linear: any more functions
// are bundled into a dispatcher, and any other atoms count as Unknown.
const (
	maxAtoms   = 32
	maxNumbers = 8
)

// A set holds atoms that are unlike, in the order in which they were found.
type set []Atom

// index returns that of the atom that is like a, or -1. The solver spends most of its time here, so it copies none.
func (s set) index(a *Atom) int {
	for i := range s {
		if a.isLike(&s[i]) {
			return i
		}
	}
	return -1
}

func (s set) hasRoomFor(a Atom) bool {
	if a.Kind == Number {
		return len(s) < maxNumbers
	}
	return len(s) < maxAtoms
}

// add reports whether the set has changed. Of two contexts that are alike it keeps the one that lasts longer.
func (s *set) add(a Atom) (changed bool) {
	if i := s.index(&a); i >= 0 {
		return s.merge(i, a)
	}
	*s = append(*s, a)
	return true
}

// merge is add for an atom that is like the ith.
func (s set) merge(i int, a Atom) (changed bool) {
	if changed = a.Kind == Context && a.N > s[i].N; changed {
		s[i] = a
	}
	return changed
}

// HasUnknown reports whether atoms leave open what a value is.
func HasUnknown(atoms []Atom) bool {
	return len(atoms) == 0 || slices.ContainsFunc(atoms, func(a Atom) bool { return a.Kind == Unknown })
}
