package flow

import (
	"iter"
	"math"
	"slices"
)

// Dominates reports whether every path to m passes n, or m is n.
func (n *Node) Dominates(m *Node) bool { return m.above(n.ID) == n }

// above returns the highest dominator of n whose ID is at least id, or n.
func (n *Node) above(id int) *Node {
	for n.idom != nil && n.idom.ID >= id {
		if n.jump.ID >= id {
			n = n.jump
		} else {
			n = n.idom
		}
	}
	return n
}

// Dominators yields the nodes that every path to n passes, nearest first,
// going on into the task that started n's.
func (n *Node) Dominators() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for d := n.idom; d != nil && yield(d); d = d.idom {
		}
	}
}

// Precedes reports whether control can flow from n to m, in n's task or through
// the start of m's, without repeating a loop that holds them both.
func (n *Node) Precedes(m *Node) bool {
	for m != nil && m.Task != n.Task {
		m = m.Task.Origin
	}
	if m == nil || m.ID < n.ID {
		return false
	}
	if n.Dominates(m) {
		return true
	}
	// Only the way to the first node that m must pass is in doubt.
	first := n.ID
	for l := n.Loop; l != nil && !l.Contains(m); l = l.Outer {
		first = l.End
	}
	goal := m.above(first)
	return slices.Contains(n.onward(goal.ID), goal)
}

// Following returns the nodes of n's task that it precedes, in order, itself first.
func (n *Node) Following() []*Node {
	return slices.SortedFunc(slices.Values(n.onward(math.MaxInt)), ByOrder)
}

// ByOrder compares two nodes of one graph.
func ByOrder(x, y *Node) int { return x.ID - y.ID }

// onward returns the nodes that n precedes, up to an ID, in a slice that the next call reuses.
func (n *Node) onward(last int) []*Node {
	g := n.Graph()
	g.mark++
	reached := append(g.reached[:0], n)
	for i := 0; i < len(reached); i++ {
		next := reached[i].Next
		if reached[i].Op == Again {
			next = reached[i].Loop.after
		}
		for _, m := range next {
			if m.ID <= last && m.mark != g.mark {
				m.mark, reached = g.mark, append(reached, m)
			}
		}
	}
	g.spend(len(reached))
	g.reached = reached
	return reached
}

// Dominated yields the nodes of n's task that only a path through n reaches, each before those that it dominates.
func (n *Node) Dominated() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for d := n.firstUnder; d != nil && yield(d); {
			if d.Visit(); d.firstUnder != nil {
				d = d.firstUnder
				continue
			}
			for d.nextBeside == nil && d.idom != n {
				d = d.idom
			}
			d = d.nextBeside
		}
	}
}

func commonDominator(x, y *Node) *Node {
	for x != nil && x != y {
		if x.ID < y.ID {
			x, y = y, x
		}
		if x = x.above(y.ID); x != y {
			x = x.idom
		}
	}
	return y
}

func (n *Node) hangUnder(idom *Node) {
	n.idom, n.jump, n.head = idom, n, n
	if idom == nil {
		return
	}
	n.depth, n.jump = idom.depth+1, idom
	if up := idom.jump; idom.depth-up.depth == up.depth-up.jump.depth {
		n.jump = up.jump
	}
	if n.Op != Entry {
		n.nextBeside, idom.firstUnder = idom.firstUnder, n
	}
	if n.Op != Head && n.Op != Entry {
		n.head = idom.head
	}
}
