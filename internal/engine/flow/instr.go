package flow

import (
	"go/token"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func (a *activation) define(r sketch.Reg, v *Value) { a.regs[int(r)+len(a.Func.Operands)] = v }

// reg returns the value in a register.
func (b *builder) reg(a *activation, r sketch.Reg) *Value {
	if v := a.regs[int(r)+len(a.Func.Operands)]; v != nil {
		return v
	}
	if r >= 0 {
		return b.value(Unknown, sketch.Any)
	}
	var v *Value
	switch in := a.Func.At(r); in.Op {
	case sketch.Param:
		v = a.Args[in.Int]
	case sketch.Capture:
		v = a.captures[in.Int]
	case sketch.Const, sketch.Zero:
		v = b.constant(in.Int, in.Class)
	case sketch.Global:
		v = b.intern(identity{kind: Global, name: in.Name}, in.Class)
	case sketch.FuncRef:
		v = b.intern(identity{kind: Func, name: in.Name}, in.Class)
	case sketch.Literal:
		v = b.literal(a, in, nil)
	default:
		v = b.value(Unknown, in.Class)
	}
	a.define(r, v)
	return v
}

// operand returns what a register is known to hold at the current position.
func (b *builder) operand(a *activation, r sketch.Reg) *Value { return narrow(b.reg(a, r), b.at) }

func (b *builder) operands(a *activation, regs []sketch.Reg) []*Value {
	values := make([]*Value, len(regs))
	for i, r := range regs {
		values[i] = b.operand(a, r)
	}
	return values
}

func (b *builder) literal(a *activation, in *sketch.Instr, captures []*Value) *Value {
	v := b.value(Func, sketch.Function, captures...)
	v.body, v.Pos = a.Func.Lits[in.Int], in.Pos
	return v
}

func (b *builder) instr(a *activation, r sketch.Reg, in *sketch.Instr) *Value {
	switch in.Op {
	case sketch.Call, sketch.Go, sketch.Defer:
		return b.callInstr(a, in)
	case sketch.Select:
		return b.selectInstr(a, r, in)
	case sketch.Case:
		return nil
	}
	args := b.operands(a, in.Args)
	if in.Op < sketch.Store {
		return b.compute(a, in, args)
	}
	switch in.Op {
	case sketch.Store:
		b.storeInstr(a, in, args[0].Solid(), args[1])
	case sketch.Put:
		b.putInstr(in, args)
	case sketch.Delete:
		b.emit(Delete, in.Pos, args[0]).Args = args[1:]
	case sketch.Send:
		b.send(b.wait(in.Pos, 0), in.Pos, args[0], args[1])
	case sketch.Recv:
		got := b.receive(b.wait(in.Pos, 0), in, args[0]).Val
		switch {
		case in.Flags&sketch.CommaOk == 0:
			return got
		case args[0].Kind == Ticks: // nothing closes a timer's channel
			return b.value(Tuple, sketch.Any, got, b.constant(1, sketch.Bool))
		}
		return b.value(Tuple, sketch.Any, got, b.value(Found, sketch.Bool, got))
	case sketch.Close:
		b.close(in.Pos, args[0])
	case sketch.RunDefers:
		b.runDefers(a)
	case sketch.Iterate:
		b.iterate(in, args[0], args[1])
	case sketch.Leak:
		b.opaque(target{args: args, pos: in.Pos})
	}
	return nil
}

func (b *builder) compute(a *activation, in *sketch.Instr, args []*Value) *Value {
	made := func(kind Kind) *Value {
		v := b.value(kind, in.Class, args...)
		v.Name, v.Int, v.Pos = in.Name, in.Int, in.Pos
		return v
	}
	switch in.Op {
	case sketch.Literal:
		return b.literal(a, in, args)
	case sketch.Bound:
		return made(Func)
	case sketch.Alloc:
		v := made(Object)
		v.site, v.dynamic, v.exposed = in, in.Name, b.exposed[in]
		return v
	case sketch.MakeChan:
		return made(Channel)
	case sketch.MakeGroup:
		group := made(Group)
		group.nonzero = len(args) == 0 // append may give nil
		return b.extend(group)
	case sketch.FieldAddr:
		return b.fieldAddr(args[0], in.Name)
	case sketch.Field:
		return b.field(args[0], in.Name, in.Class)
	case sketch.ElemAddr:
		return b.elemAddr(args)
	case sketch.Elem:
		return b.loadAt(b.at, b.elemAddr(args), in.Class)
	case sketch.Load:
		return b.load(in.Pos, args[0], in.Class)
	case sketch.Box:
		return b.box(in, args[0])
	case sketch.Alias:
		return b.alias(in, args[0])
	case sketch.Not:
		return b.intern(identity{kind: Not, x: args[0]}, sketch.Bool)
	case sketch.Compare:
		b.test(target{pos: in.Pos, args: args})
		cond := b.compare(in.Int, args[0], args[1])
		b.relate(cond, in.Flags&sketch.Fractional != 0)
		b.relateAlternatives(in.Int, args[0], args[1], in.Flags&sketch.Fractional != 0)
		return cond
	case sketch.Arith:
		return b.arith(in, args[0], args[1])
	case sketch.Len:
		fixed := args[0].Class == sketch.Slice || args[0].Class == sketch.String || in.Int != 0
		return b.intern(identity{kind: Len, n: in.Int, x: args[0]}, in.Class).changing(!fixed)
	case sketch.More:
		return made(More)
	case sketch.Tuple:
		return made(Tuple)
	case sketch.Extract:
		if args[0].Kind == Tuple {
			return args[0].Args[in.Int]
		}
	}
	if in.Flags&sketch.CommaOk != 0 {
		found := made(Found)
		isInterface := args[0].Class == sketch.Error || args[0].Class == sketch.Interface
		if isInterface && a.Func.At(in.Args[0]).Op == sketch.Alias {
			found.Int = asserted
		}
		return found
	}
	return made(Unknown)
}

func (v *Value) changing(mutable bool) *Value {
	v.mutable = v.mutable || mutable
	return v
}

func (b *builder) arith(in *sketch.Instr, x, y *Value) *Value {
	m, constX := x.Constant()
	n, constY := y.Constant()
	if constX && constY && in.Class != sketch.String {
		switch token.Token(in.Int) {
		case token.ADD:
			return b.constant(m+n, in.Class)
		case token.SUB:
			return b.constant(m-n, in.Class)
		case token.MUL:
			return b.constant(m*n, in.Class)
		}
	}
	return b.intern(identity{kind: Arith, n: in.Int, x: x, y: y}, in.Class)
}

func (b *builder) elemAddr(args []*Value) *Value {
	if len(args) == 1 {
		args = append(args, b.value(Unknown, sketch.Any))
	}
	return b.intern(identity{kind: ElemAddr, x: args[0].Solid(), y: args[1]}, sketch.Pointer)
}

// box keeps a value's identity inside an interface, and remembers its type.
func (b *builder) box(in *sketch.Instr, v *Value) *Value {
	switch {
	case in.Class == sketch.Error:
		failure := b.value(Failure, sketch.Error, v)
		failure.Name, failure.Pos = in.Name, in.Pos
		return failure
	case in.Class == sketch.Context && in.Int == 1:
		return b.value(Background, sketch.Context, v)
	case v.Kind == Zero || v.Kind == Const || in.Class == sketch.Context && v.Class != sketch.Context:
		v = b.value(Unknown, in.Class, v)
	}
	v.dynamic = in.Name
	return v
}

// alias gives an unknown value the class that a conversion or assertion reveals.
func (b *builder) alias(in *sketch.Instr, v *Value) *Value {
	if v.Class == sketch.Interface || v.Class == sketch.Function && in.Class == sketch.CancelFunc && v.Kind != Func {
		if in.Class != sketch.Error && in.Class != sketch.Any {
			v.Class = in.Class
		}
	}
	return v
}

// extend records what append adds to a slice.
func (b *builder) extend(group *Value) *Value {
	for i, member := range group.Args {
		if i > 0 && !member.Class.Scalar() {
			b.put(b.emit(Put, group.Pos, group), nil, member)
		}
	}
	return group
}

func (b *builder) put(n *Node, key, v *Value) {
	n.Val, n.Obj.stores, v.keepers = v, append(n.Obj.stores, n), append(v.keepers, n)
	if b.expose(v, n); key != nil {
		n.Args = []*Value{key}
		b.expose(key, n)
	}
}

// putInstr records an assignment to an element of a map, which may be a counter.
func (b *builder) putInstr(in *sketch.Instr, args []*Value) {
	v := args[2]
	if v.Kind == Arith && v.Class == sketch.Int && v.Args[0].Kind == Content && v.Args[0].Args[0] == b.elemAddr(args) && direction(v.Int) != 0 {
		n := b.emit(Count, in.Pos, b.elemAddr(args))
		n.Delta, n.Val = direction(v.Int), v
		return
	}
	b.put(b.emit(Put, in.Pos, args[0]), args[1], v)
}

func (b *builder) storeInstr(a *activation, in *sketch.Instr, addr, v *Value) {
	if delta := step(a.Func, in); delta != 0 && addr.Kind != Object {
		n := b.emit(Count, in.Pos, addr)
		n.Delta, n.Val = delta, v
		b.assign(n)
		return
	}
	if addr.Kind == Object && len(a.defers) > 0 && in.Flags&sketch.Returned != 0 {
		a.presumeFailure(v)
	}
	b.store(in.Pos, addr, v)
}

// step returns 1 if a store adds to the integer that it overwrites, -1 if it subtracts, or else 0.
func step(f *sketch.Func, store *sketch.Instr) int {
	if store.Args[0] == 0 || store.Args[1] <= 0 {
		return 0
	}
	sum := f.At(store.Args[1])
	if sum.Op != sketch.Arith || sum.Class != sketch.Int || sum.Args[0] <= 0 {
		return 0
	}
	old := f.At(sum.Args[0])
	if old.Op != sketch.Load || old.Args[0] == 0 || f.At(old.Args[0]).Name != f.At(store.Args[0]).Name {
		return 0
	}
	return direction(sum.Int)
}

func direction(op int64) int {
	return map[token.Token]int{token.ADD: 1, token.SUB: -1}[token.Token(op)]
}
