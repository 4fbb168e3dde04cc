package flow

import "go/token"

// branch splits the current position by a condition that the code tests.
func (b *builder) branch(cond *Value, pos token.Pos) (yes, no []*Node) {
	if yes, no, ok := b.splitArms(cond); ok {
		return yes, no
	}
	markTested(cond, 5)
	return b.split(cond, pos)
}

func (b *builder) split(cond *Value, pos token.Pos) (yes, no []*Node) {
	var open []*Node
	for _, n := range b.at {
		switch (view{at: n}).Truth(cond) {
		case Yes:
			yes = append(yes, n)
		case No:
			no = append(no, n)
		default:
			open = append(open, n)
		}
	}
	if len(open) == 0 {
		return yes, no
	}
	v, same := atom(cond)
	if len(open) == 1 {
		var still bool
		v, still = atom(view{at: open[0]}.Value(v))
		same = same == still
	}
	b.use(v)
	assume := func(holds bool) *Node {
		b.at = open
		n := b.emit(Assume, pos, v)
		n.Holds, v.tests = holds, append(v.tests, n)
		if other := implied(v); holds && other != nil {
			other.tests = append(other.tests, n)
		}
		return n
	}
	return append(yes, assume(same)), append(no, assume(!same))
}

// markTested notes the polls of a context that a condition depends on.
func markTested(v *Value, depth int) {
	switch v.Kind {
	case ContextErr:
		v.Node.tested = true
	case Not, Compare, Choice, Failure:
		if v.Kind == Choice && v.Node != nil {
			v.Node.tested = true
		}
		for i := 0; i < len(v.Args) && i < 16 && depth > 0; i++ {
			markTested(v.Args[i], depth-1)
		}
	}
}
