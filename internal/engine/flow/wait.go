package flow

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func (b *builder) wait(pos token.Pos, flags sketch.Flags) *Node {
	w := b.emit(Wait, pos, nil)
	w.Flags, b.lastBlur = flags, w.ID
	return w
}

// arm adds one way for w to end, and moves there.
func (b *builder) arm(w *Node, op Op, pos token.Pos, obj *Value) *Node {
	b.at = w.self[:]
	n := b.emit(op, pos, obj)
	n.Wait, n.Name, n.Model = w, w.Name, w.Model
	w.Arms = append(w.Arms, n)
	return n
}

// outcome moves to after all the arms of w, and returns a value that tells them apart.
func (b *builder) outcome(w *Node, class sketch.Class, values ...*Value) *Value {
	from := make([][]*Node, len(w.Arms))
	for i, arm := range w.Arms {
		from[i] = arm.self[:]
	}
	b.at = w.Arms
	return b.choose(class, from, values)
}

func (b *builder) send(w *Node, pos token.Pos, ch, v *Value) {
	n := b.arm(w, Send, pos, ch)
	n.Val, ch.stores, v.keepers = v, append(ch.stores, n), append(v.keepers, n)
	b.expose(v, n)
}

func (b *builder) receive(w *Node, in *sketch.Instr, ch *Value) *Node {
	n := b.arm(w, Recv, in.Pos, ch)
	n.Flags, n.Val = in.Flags, b.value(Received, in.Class)
	n.Val.Node, n.tested = n, true
	if ch.Kind == Done {
		b.ends(ch.Args[0], n)
	}
	return n
}

// ends records that a context has ended, or a channel is closed, after n.
func (b *builder) ends(v *Value, n *Node) { v.tests = append(v.tests, n) }

func (b *builder) close(pos token.Pos, ch *Value) { b.ends(ch, b.emit(Close, pos, ch)) }

func (b *builder) selectInstr(a *activation, r sketch.Reg, in *sketch.Instr) *Value {
	cases := a.Func.Instrs[r : int64(r)+in.Int]
	operands := make([][]*Value, len(cases))
	for i := range cases {
		operands[i] = b.operands(a, cases[i].Args)
	}
	w := b.wait(in.Pos, in.Flags)
	parts := []*Value{nil, b.value(Found, sketch.Bool)}
	var indices []*Value
	for i, args := range operands {
		if len(args) == 2 {
			b.send(w, cases[i].Pos, args[0], args[1])
		} else {
			got := b.receive(w, &cases[i], args[0]).Val
			parts, parts[1].Args = append(parts, got), append(parts[1].Args, got)
		}
		indices = append(indices, b.constant(int64(i), sketch.Int))
	}
	if in.Flags&sketch.NonBlocking != 0 {
		b.arm(w, Default, in.Pos, nil)
		indices = append(indices, b.constant(-1, sketch.Int))
	}
	if len(indices) == 0 {
		b.at = nil
		return nil
	}
	parts[0] = b.outcome(w, sketch.Int, indices...)
	if parts[0].Kind == Choice {
		parts[0].selects = w
	}
	return b.value(Tuple, sketch.Any, parts...)
}

// splitArms answers at once the test by which a select goes to the code of its next case.
func (b *builder) splitArms(cond *Value) (yes, no []*Node, ok bool) {
	test, _ := atom(cond)
	c := claimOf(test)
	if c.of.selects == nil || c.less != nil || len(b.at) < 2 {
		return nil, nil, false
	}
	arms := c.of.selects.Arms
	if int(c.lo)+len(b.at) != len(arms) || c.lo < 0 || b.at[0] != arms[c.lo] {
		return nil, nil, false
	}
	return b.at[:1:1], slices.Clip(b.at[1:]), true
}

func (b *builder) done(ctx *Value) *Value {
	return b.intern(identity{kind: Done, x: ctx}, sketch.Chan)
}

func (b *builder) ticks(timer *Value, repeats bool) *Value {
	id := identity{kind: Ticks, x: timer}
	if repeats {
		id.n = 1
	}
	return b.intern(id, sketch.Chan)
}

// expire adds to w the arm on which ctx has ended, and returns the error for it.
func (b *builder) expire(w *Node, ctx *Value) *Value {
	arm := b.receive(w, &sketch.Instr{Pos: w.pos, Flags: sketch.Unused}, b.done(ctx))
	return b.contextErr(arm, ctx)
}

func (b *builder) contextErr(seen *Node, ctx *Value) *Value {
	err := b.value(ContextErr, sketch.Error, ctx)
	err.Node = seen
	return err
}

// answersPoll notes that the result of a callee only says whether a context has ended,
// so that, as with Err, it is noticed only if something branches on it.
func answersPoll(result *Value, nodes []*Node) {
	if result.Kind != Choice || result.Class != sketch.Bool {
		return
	}
	var poll *Node
	for _, n := range nodes {
		switch {
		case n.Context() != nil && poll == nil && len(n.Wait.Arms) == 2 && !n.Wait.Blocks():
			poll = n
		case n.Op == Wait, n.Op == Default, n.Op == Return, n.Op == Call && n.Model.Has(models.Quiet):
		default:
			return
		}
	}
	if poll != nil {
		poll.tested, result.Node = false, poll
	}
}

// Blocks reports whether a Wait can last.
func (n *Node) Blocks() bool { return n.Op == Wait && n.Flags&sketch.NonBlocking == 0 }

// Context returns the context whose end the arm sees, or nil.
func (n *Node) Context() *Value {
	if n.Op != Recv {
		return nil
	}
	ch := n.Obj
	if ch.Kind == Choice {
		for _, alt := range ch.Alts() {
			if alt.Kind == Done {
				ch = alt
			}
		}
	}
	if ch.Kind == Done {
		return ch.Args[0]
	}
	return nil
}

// Timed reports whether the arm is taken because time has passed.
func (n *Node) Timed() bool {
	return n.Op == Sleep || n.Op == Recv && (n.Obj.Kind == Ticks || n.Val.Class == sketch.Time)
}

// givesUp reports whether the arm sees a context's end, or a timer beside something else.
func (n *Node) givesUp() bool {
	return n.Context() != nil || n.Wait != nil && len(n.Wait.Arms) > 1 && n.Timed()
}

// Timer returns the timer or ticker that the arm receives from, or nil.
func (n *Node) Timer() *Value {
	if n.Op == Recv {
		if ch := n.Obj.Solid(); ch.Kind == Ticks {
			return ch.Args[0]
		}
	}
	return nil
}

// Periodic reports whether the arm receives from a ticker.
func (n *Node) Periodic() bool {
	return n.Op == Recv && n.Obj.Solid().Kind == Ticks && n.Obj.Solid().Int == 1
}

// Noticed reports whether the code branches on the arm; a call of Err that is only logged or returned does not.
func (n *Node) Noticed() bool { return n.tested }
