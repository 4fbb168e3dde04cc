package flow

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A Loop is the nodes from its Head up to End, of one task.
type Loop struct {
	Head   *Node
	End    int
	Outer  *Loop
	Agains []*Node

	// Counted is set if a counter, or the end of a collection, can end the loop.
	Counted bool
	Bound   *Value // that the counter is compared with

	key   any
	cells []choice // the Choice at the Head for each cell that the loop assigns
	uses  []*Value // older than the loop, that every pass asks about
	open  bool

	exits, after []*Node
}

// Contains reports whether n is part of the loop.
func (l *Loop) Contains(n *Node) bool { return l.Head.ID <= n.ID && (l.open || n.ID < l.End) }

// Nodes returns the nodes of the loop.
func (l *Loop) Nodes() []*Node {
	first := l.Head.Task.Entry.ID
	return l.Head.Task.Nodes[l.Head.ID-first : l.End-first]
}

// Renews reports whether v is made anew in each pass.
func (l *Loop) Renews(v *Value) bool { return l.Head.ID < v.born && (l.open || v.born <= l.End) }

// Exits returns the nodes at which control leaves the loop.
func (l *Loop) Exits() []*Node { return l.exits }

func (l *Loop) findExits() {
	for _, n := range l.Nodes() {
		for _, next := range n.Next {
			if !l.Contains(next) {
				if l.exits = append(l.exits, n); next.ID < n.ID {
					next = n // it repeats an outer loop
				}
				l.after = append(l.after, next)
			}
		}
	}
}

// An openLoop is a loop of a sketch whose body is being built.
type openLoop struct {
	*Loop
	head, end int32
	phis      []sketch.Reg
}

func (b *builder) openLoop(key any, pos token.Pos) *Loop {
	b.emit(Enter, pos, nil)
	l := &Loop{Outer: b.loop, key: key, open: true}
	b.loop, b.Loops = l, append(b.Loops, l)
	l.Head = b.emit(Head, pos, nil)
	b.lastBlur = l.Head.ID
	return l
}

// carried returns a Choice that is first on entering the loop.
func (b *builder) carried(l *Loop, class sketch.Class, first *Value) *Value {
	c := b.value(Choice, class)
	c.looping, c.born = true, l.Head.ID+1
	b.set(c, l.Head.Prev[0], first)
	return c
}

// openBlockLoop opens the loop headed by a block whose phis end before body.
func (b *builder) openBlockLoop(a *activation, index int32, body sketch.Reg) {
	block := &a.Func.Blocks[index]
	l := openLoop{Loop: b.openLoop(block, token.NoPos), head: index, end: block.LoopEnd}
	for r := sketch.Reg(block.Start + 1); r < body; r++ {
		if in := a.Func.At(r); in.Op == sketch.Phi {
			c := b.carried(l.Loop, in.Class, b.reg(a, r))
			c.counts = isStepped(a.Func, r)
			a.define(r, c)
			l.phis = append(l.phis, r)
		}
	}
	for _, in := range a.Func.Instrs[block.Start:a.Func.Blocks[block.LoopEnd-1].End] {
		if in.Op != sketch.Phi && in.Pos.IsValid() {
			l.Head.pos = in.Pos
			break
		}
	}
	a.loops = append(a.loops, l)
}

// isStepped reports whether a phi of a number gets a sum of itself and something else.
func isStepped(f *sketch.Func, phi sketch.Reg) bool {
	var steps func(r sketch.Reg, depth int) bool
	steps = func(r sketch.Reg, depth int) bool {
		if r <= 0 || depth == 0 {
			return false
		}
		in := f.At(r)
		for i, arg := range in.Args {
			if in.Op == sketch.Arith && arg == phi || in.Op == sketch.Phi && i%2 == 1 && arg != phi && steps(arg, depth-1) {
				return true
			}
		}
		return false
	}
	return f.At(phi).Class.Scalar() && steps(phi, 4)
}

// noteExitTest marks the loops that a test of a counter can leave.
func (b *builder) noteExitTest(a *activation, cond *Value, succs []int32) {
	v, _ := atom(cond)
	for _, l := range a.loops {
		if succs[0] < l.end && succs[1] < l.end && min(succs[0], succs[1]) >= l.head {
			continue
		}
		switch {
		case v.Kind == More && l.Loop == b.loop:
			l.Counted, l.Bound = true, b.intern(identity{kind: Len, x: v.Args[0]}, sketch.Int)
		case v.Counts() && l.Renews(v):
			l.Counted = true
		case v.Kind == Compare:
			for i, side := range v.Args {
				if side.Counts() && l.Renews(side) && !l.Counted {
					l.Counted, l.Bound = true, v.Args[1-i]
				}
			}
		}
	}
}

// repeat follows an edge back to the head of a loop.
func (b *builder) repeat(a *activation, head int32, e edge) {
	for _, l := range a.loops {
		if l.head != head {
			continue
		}
		b.at = e.at
		again := b.again(l.Loop)
		for _, r := range l.phis {
			b.set(b.reg(a, r), again, b.incomingValue(a, a.Func.At(r), e))
		}
	}
}

func (b *builder) again(l *Loop) *Node {
	n := b.emit(Again, token.NoPos, nil)
	n.Loop, n.Next = l, l.Head.self[:]
	l.Agains, b.at = append(l.Agains, n), nil
	return n
}

// Accumulates reports whether the pass that ends at n leaves a variable changed for the next.
func (n *Node) Accumulates() bool {
	return slices.ContainsFunc(n.sets, func(c choice) bool { return c.is != c.of })
}

// Steps reports whether the pass that ends at n advances a counter.
func (n *Node) Steps() bool {
	return slices.ContainsFunc(n.sets, func(c choice) bool { return c.of.counts })
}

// SetsFlag reports whether the pass that ends at n leaves a boolean variable changed for the next.
func (n *Node) SetsFlag() bool {
	return slices.ContainsFunc(n.sets, func(c choice) bool { return c.of.Class == sketch.Bool && c.is != c.of })
}

// SetsConstant reports whether the pass that ends at n leaves a variable set to a constant for the next.
func (n *Node) SetsConstant() bool {
	return slices.ContainsFunc(n.sets, func(c choice) bool { return c.isConstant() })
}

// Advances is Alters, without the variables that are set to a constant, which a second such pass leaves as they are.
func (n *Node) Advances(v *Value) bool {
	return slices.ContainsFunc(n.sets, func(c choice) bool { return !c.isConstant() && c.alters(v) })
}

func (c choice) isConstant() bool { return c.is.Kind == Const || c.is.Kind == Zero }

func (c choice) alters(v *Value) bool {
	return c.is != c.of && v.DependsOn(func(from *Value) bool { return from == c.of })
}

// Alters reports whether the pass that ends at n leaves a variable changed that v is worked out from.
func (n *Node) Alters(v *Value) bool {
	return slices.ContainsFunc(n.sets, func(c choice) bool { return c.alters(v) })
}

func (b *builder) closeLoops(a *activation, next int32) {
	for n := len(a.loops); n > 0 && a.loops[n-1].end <= next; n-- {
		b.closeLoop(a.loops[n-1].Loop)
		a.loops = a.loops[:n-1]
	}
}

func (b *builder) closeLoop(l *Loop) {
	for i := 0; i < len(l.cells); i++ {
		b.carryRound(l, l.cells[i])
	}
	l.open, l.End, b.loop = false, len(b.Nodes), l.Outer
	for _, v := range l.uses {
		b.useUntil(v, l.End)
	}
}

// iterate builds a range over a function as a loop round its body.
func (b *builder) iterate(in *sketch.Instr, iterator, body *Value) {
	b.opaque(target{fn: iterator, pos: in.Pos})
	l := b.openLoop(in, in.Pos)
	l.Counted = true
	more, done := b.branch(b.value(More, sketch.Bool, iterator), in.Pos)
	b.at = more
	if results := b.inline(body.body, target{fn: body, pos: in.Pos}, body.Args); len(b.at) > 0 {
		goOn, stop := b.branch(results[0], in.Pos)
		if done, b.at = append(done, stop...), goOn; len(goOn) > 0 {
			b.again(l)
		}
	}
	b.closeLoop(l)
	b.at = done
}
