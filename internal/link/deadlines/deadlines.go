// Package deadlines works out, for each entry point of a linked program, which
// limit governs each slow call and how long the whole can take.
//
// It has three stages. A walk goes down from the entry point, with each
// function's parameters bound to what its caller passes, and reduces the code
// to steps. A clock runs the steps as if every peer stalled. Then the steps are
// listed, as a tree and as a flat list.
package deadlines

import (
	"cmp"
	"slices"

	"github.com/cancellint/cancellint/internal/link"
)

// An Entry is a way in which work comes into the program.
type Entry struct {
	Name  string
	Kind  EntryKind
	At    link.Place
	Limit *Limit // that it declares, or nil
	Worst Time

	Calls      []Call // that are known to be slow
	Waits      []Call // for a timer, a lock, a permit or a channel
	Unresolved []Call

	root  *step
	clock *clock
}

// An EntryKind is a kind of entry point.
type EntryKind string

// The kinds of entry point.
const (
	Route    EntryKind = "route"
	Handler  EntryKind = "handler" // whose route was not found
	Method   EntryKind = "grpc"
	Command  EntryKind = "command"
	Worker   EntryKind = "worker" // one round of it
	Shutdown EntryKind = "shutdown"
	API      EntryKind = "api"
)

// A Call is one place at which an entry point waits.
type Call struct {
	Name     string
	At       link.Place
	Limit    *Limit // the shortest that ends it, or nil
	Takes    Time   // for one attempt
	Attempts int    // or 0 if that is not known

	Lost       link.Place // where the caller's context is left behind
	Detached   link.Place // where that is done on purpose
	Background bool       // the entry point does not wait for it
	Reached    bool       // by the entry point's limit
}

// Unreached counts the slow calls that the entry point waits for, and that its limit does not reach.
func (e *Entry) Unreached() (n int) {
	for _, call := range e.Calls {
		if !call.Reached && !call.Background {
			n++
		}
	}
	return n
}

// Of returns the entry points of a program.
func Of(program *link.Program) []*Entry { return newWalker(program).entries() }

// Sort puts entry points in order, worst first.
func Sort(entries []*Entry) {
	slices.SortStableFunc(entries, func(a, b *Entry) int {
		return cmp.Or(b.Worst.Compare(a.Worst), cmp.Compare(b.Unreached(), a.Unreached()), cmp.Compare(a.Name, b.Name))
	})
}
