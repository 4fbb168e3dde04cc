package flow

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A Doubt is a reason why what the graph shows may not be what the program does.
type Doubt struct {
	At     *Node
	Kind   DoubtKind
	Reason string // a lower-case clause, for users
}

// A DoubtKind says where a doubt comes from.
type DoubtKind uint8

// The kinds of doubt.
const (
	Unfolded     DoubtKind = iota // a callee that matters was not looked into, because a limit was reached
	Crowded                       // there were more paths or values than the engine tells apart
	Unrelated                     // two tests depend on the same thing in a way that is not understood, so the path may be impossible
	MayNotReturn                  // the path goes on after a call that may end the program or the goroutine
)

// Doubts returns the doubts about one event.
func (n *Node) Doubts() []Doubt {
	doubts := slices.Clip(n.doubts)
	isCrowded := func(v *Value) bool { return v != nil && v.crowded }
	if isCrowded(n.Obj) || isCrowded(n.Val) || slices.ContainsFunc(n.Args, isCrowded) {
		doubts = append(doubts, Doubt{n, Crowded, "a value stands for more things than can be followed"})
	}
	return doubts
}

// Doubts returns the doubts about a path and its events, one for each reason.
func (p *Path) Doubts() (doubts []Doubt) {
	note := func(more ...Doubt) {
		for _, doubt := range more {
			if !slices.ContainsFunc(doubts, func(known Doubt) bool { return known.Reason == doubt.Reason }) {
				doubts = append(doubts, doubt)
			}
		}
	}
	nodes := p.Nodes()
	for _, n := range nodes {
		note(n.Doubts()...)
	}
	note(unrelatedTests(nodes)...)
	if q := p.Last(func(q *Path) bool { return q.takesSetForNil(nodes[0]) }); q != nil {
		note(Doubt{q.Node, Unrelated, "it takes a variable that has been set to be nil all the same"})
	}
	if q := p.Last(func(q *Path) bool { return q.sortsNil(nodes) }); q != nil {
		note(Doubt{q.Node, Unrelated, "it takes an error to be nil, and yet of some kind"})
	}
	if q := p.failureTakenForSuccess(); q != nil {
		note(Doubt{q.Node, Unrelated, "it takes a return that has the form of a failure for a success"})
	}
	mayExit := func(q *Path) bool { return q.MayExitOnError() && slices.ContainsFunc(q.Args, q.isFailure) }
	if fatal := p.Last(mayExit); fatal != nil {
		note(Doubt{fatal.Node, MayNotReturn, "the path goes on after giving an error to a call that may then never return"})
	}
	if merged := p.Last(func(q *Path) bool { return q.unmerged != nil }); merged != nil && p.replay(nil) == nil {
		note(Doubt{merged.Node, Crowded, "there are more ways here than can be told apart"})
		note(Doubt{merged.Node, Unrelated, "it stands for several paths, and one of them contradicts itself"})
	}
	return doubts
}

// MayExitOnError reports whether n gives an error to an unseen call of the kind that ends the program if that is not nil.
func (n *Node) MayExitOnError() bool {
	if n.Op != Call || len(n.Results) > 0 || firstOfClass(n.Args, sketch.Error) == nil {
		return false
	}
	if callee := n.Graph().Package.catalog.Lookup(n.Name); callee != nil && callee.IsSmall() {
		return callee.MayEnd()
	}
	return models.SoundsFatalOnError(models.Member(n.Name))
}

// isFailure reports whether v is an error that is not nil, or that comes from a call whose context has ended.
func (p *Path) isFailure(v *Value) bool {
	if v.Class != sketch.Error {
		return false
	}
	hasEnded := func(arg *Value) bool { return arg.Class == sketch.Context && p.Ended(arg) }
	err := p.Value(v)
	return p.Truth(v) == Yes || err.Kind == Result && slices.ContainsFunc(err.Node.Args, hasEnded)
}

func (n *Node) doubt(kind DoubtKind, reason string) {
	if doubt := (Doubt{n, kind, reason}); !slices.Contains(n.doubts, doubt) {
		n.doubts = append(n.doubts, doubt)
	}
}
