package flow

import "slices"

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
func (n *Node) Doubts() []Doubt { return slices.Clip(n.doubts) }

// Doubts returns the doubts about a path and its events, in order.
func (p *Path) Doubts() (doubts []Doubt) {
	for _, n := range p.Nodes() {
		doubts = append(doubts, n.doubts...)
	}
	return doubts
}

func (n *Node) doubt(kind DoubtKind, reason string) {
	n.doubts = append(n.doubts, Doubt{n, kind, reason})
}
