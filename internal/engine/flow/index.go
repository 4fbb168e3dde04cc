package flow

import "slices"

// The indexes spare a question about one value a look at every node. Each is made when it is first needed.

// A likeness is what values that may be the same have in common.
type likeness struct {
	value *Value
	kind  Kind
	name  string
}

func (v *Value) likeness() likeness {
	if v.isPath() {
		return likeness{kind: v.Kind, name: v.Name}
	}
	return likeness{value: v}
}

// On returns the events, from Derive on, whose Obj may be v, in order.
func (g *Graph) On(v *Value) []*Node {
	type question struct{}
	index := Remember(g, question{}, func() map[likeness][]*Node {
		index := map[likeness][]*Node{}
		for _, n := range g.Nodes {
			if n.Op >= Derive && n.Obj != nil {
				for _, alt := range n.Obj.Alts() {
					index[alt.likeness()] = append(index[alt.likeness()], n)
				}
			}
		}
		return index
	})
	type on struct{ *Value }
	return slices.Clip(Remember(g, on{v}, func() (events []*Node) {
		for _, alt := range v.Alts() {
			events = append(events, index[alt.likeness()]...)
		}
		g.spend(len(events))
		slices.SortFunc(events, ByOrder)
		return slices.DeleteFunc(slices.Compact(events), func(n *Node) bool { return !n.Obj.MayBe(v) })
	}))
}

// Carrying returns the events that pass on something that holds v, in order.
func (g *Graph) Carrying(v *Value) []*Node {
	type question struct{}
	return slices.Clip(Remember(g, question{}, func() map[*Value][]*Node {
		index := map[*Value][]*Node{}
		for _, n := range g.Nodes {
			note := func(operand *Value) {
				if operand == nil || operand.Class.Scalar() || operand.Kind == Zero {
					return
				}
				for _, held := range operand.Held() {
					if known := index[held]; len(known) == 0 || known[len(known)-1] != n {
						index[held] = append(known, n)
					}
				}
			}
			if note(n.Val); n.Op == Call {
				note(n.Obj)
			}
			for _, arg := range n.Args {
				note(arg)
			}
		}
		return index
	})[v])
}
