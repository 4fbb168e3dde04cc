package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func (f *function) instr(instr ssa.Instruction) {
	if packsVariadics(instr) {
		return
	}
	in := f.translate(instr)
	if !in.Pos.IsValid() {
		in.Pos = instr.Pos()
	}
	v, isValue := instr.(ssa.Value)
	if isValue && in.Class == sketch.Any {
		in.Class = f.ClassOf(v.Type())
	}
	r := f.emit(in)
	if isValue {
		f.regs[v] = r
	}
	if sel, ok := instr.(*ssa.Select); ok {
		f.cases(sel)
	}
}

func (f *function) op(op sketch.Op, args ...ssa.Value) sketch.Instr {
	return sketch.Instr{Op: op, Args: f.args(args...)}
}

func (f *function) translate(instr ssa.Instruction) sketch.Instr {
	switch v := instr.(type) {
	case ssa.CallInstruction:
		return f.call(v)
	case *ssa.Alloc:
		elem := v.Type().Underlying().(*types.Pointer).Elem()
		return sketch.Instr{Op: sketch.Alloc, Int: int64(f.ClassOf(elem)), Name: TypeName(elem)}
	case *ssa.MakeChan:
		return f.op(sketch.MakeChan, v.Size)
	case *ssa.MakeMap, *ssa.MakeSlice:
		return f.op(sketch.MakeGroup)
	case *ssa.MakeClosure:
		return f.closure(v)
	case *ssa.MakeInterface:
		in := f.op(sketch.Box, v.X)
		if in.Name = TypeName(v.X.Type()); f.ClassOf(v.Type()) == sketch.Context && f.oracle.NeverEnds(in.Name) {
			in.Int = 1
		}
		return in
	case *ssa.FieldAddr:
		return f.field(sketch.FieldAddr, v.X, v.Field)
	case *ssa.Field:
		return f.field(sketch.Field, v.X, v.Field)
	case *ssa.IndexAddr:
		return f.op(sketch.ElemAddr, v.X, v.Index)
	case *ssa.Index:
		return f.op(sketch.Elem, v.X, v.Index)
	case *ssa.Lookup:
		return f.optional(f.op(sketch.Elem, v.X, v.Index), v, v.CommaOk)
	case *ssa.TypeAssert:
		return f.optional(f.op(sketch.Alias, v.X), v, v.CommaOk)
	case *ssa.Next:
		return f.next(v)
	case *ssa.ChangeType, *ssa.ChangeInterface, *ssa.Convert, *ssa.MultiConvert, *ssa.Slice, *ssa.Range, *ssa.SliceToArrayPointer:
		return f.op(sketch.Alias, *v.Operands(nil)[0])
	case *ssa.Phi, *merge:
		return sketch.Instr{Op: sketch.Phi}
	case *ssa.UnOp:
		return f.unary(v)
	case *ssa.BinOp:
		return f.binary(v)
	case *ssa.Extract:
		in := f.op(sketch.Extract, v.Tuple)
		in.Int = int64(v.Index)
		return in
	case *ssa.Store:
		f.noteWrite(v.Addr)
		in := f.op(sketch.Store, v.Addr, v.Val)
		if ret, ok := v.Block().Instrs[len(v.Block().Instrs)-1].(*ssa.Return); ok && ret.Pos() == v.Pos() {
			in.Flags = sketch.Returned
		}
		return in
	case *ssa.MapUpdate:
		return f.op(sketch.Put, v.Map, v.Key, v.Value)
	case *ssa.Send:
		return f.op(sketch.Send, v.Chan, v.X)
	case *ssa.Select:
		in := sketch.Instr{Op: sketch.Select, Int: int64(len(v.States))}
		if !v.Blocking {
			in.Flags = sketch.NonBlocking
		}
		return in
	case *ssa.RunDefers:
		return f.op(sketch.RunDefers)
	case *ssa.Jump:
		return f.op(sketch.Jump)
	case *ssa.If:
		in := f.op(sketch.If, v.Cond)
		in.Pos = f.testPos(v.Cond)
		return in
	case *ssa.Return:
		in := f.op(sketch.Return, v.Results...)
		if !v.Pos().IsValid() {
			in.Pos = f.out.End - 1
		}
		return in
	case *ssa.Panic:
		return f.op(sketch.Panic)
	}
	return f.op(sketch.Other)
}

// testPos returns the position of a condition, or of the nearest code before it if it is a variable.
func (f *function) testPos(cond ssa.Value) token.Pos {
	switch cond.(type) {
	case *ssa.Phi, *merge, *ssa.Parameter:
	default:
		if cond.Pos().IsValid() {
			return cond.Pos()
		}
	}
	for _, in := range slices.Backward(f.out.Instrs) {
		if in.Op != sketch.Phi && in.Pos.IsValid() {
			return in.Pos
		}
	}
	return cond.Pos()
}

// optional turns an operation with a comma-ok form into a tuple.
func (f *function) optional(in sketch.Instr, v ssa.Value, commaOk bool) sketch.Instr {
	if !commaOk {
		return in
	}
	in.Class, in.Pos = f.ClassOf(v.Type().(*types.Tuple).At(0).Type()), v.Pos()
	value := f.emit(in)
	ok := f.emit(sketch.Instr{Op: sketch.Other, Class: sketch.Bool, Flags: sketch.CommaOk, Args: []sketch.Reg{value}})
	return sketch.Instr{Op: sketch.Tuple, Args: []sketch.Reg{value, ok}}
}

func (f *function) next(v *ssa.Next) sketch.Instr {
	tuple := v.Type().(*types.Tuple)
	parts := []sketch.Reg{f.emit(sketch.Instr{Op: sketch.More, Class: sketch.Bool, Args: f.args(v.Iter)})}
	for i := 1; i < tuple.Len(); i++ {
		parts = append(parts, f.emit(sketch.Instr{Op: sketch.Elem, Class: f.ClassOf(tuple.At(i).Type()), Args: f.args(v.Iter)}))
	}
	return sketch.Instr{Op: sketch.Tuple, Args: parts}
}

func (f *function) field(op sketch.Op, x ssa.Value, index int) sketch.Instr {
	owner := x.Type()
	if pointer, ok := owner.Underlying().(*types.Pointer); ok {
		owner = pointer.Elem()
	}
	fields, ok := owner.Underlying().(*types.Struct)
	if !ok {
		return f.op(sketch.Other, x)
	}
	in := f.op(op, x)
	in.Name = f.name(fields.Field(index).Origin(), owner)
	return in
}

func (f *function) closure(v *ssa.MakeClosure) sketch.Instr {
	fn := v.Fn.(*ssa.Function)
	i, isLiteral := f.lits[fn]
	if !isLiteral {
		in := f.op(sketch.Bound, v.Bindings...)
		in.Name = f.methodName(fn.Object().(*types.Func), v.Bindings[0].Type())
		return in
	}
	for j, binding := range v.Bindings {
		if f.out.Lits[i].WritesCapture(j) {
			f.noteWrite(binding)
		}
	}
	in := f.op(sketch.Literal, v.Bindings...)
	in.Int, in.Pos = int64(i), fn.Pos()
	return in
}

func (f *function) unary(v *ssa.UnOp) sketch.Instr {
	switch v.Op {
	case token.MUL:
		return f.op(sketch.Load, v.X)
	case token.NOT:
		return f.op(sketch.Not, v.X)
	case token.SUB:
		zero := f.operand(sketch.Instr{Op: sketch.Zero})
		return sketch.Instr{Op: sketch.Arith, Int: int64(token.SUB), Args: []sketch.Reg{zero, f.reg(v.X)}}
	case token.ARROW:
		in, index := f.op(sketch.Recv, v.X), -1
		if v.CommaOk {
			in.Flags, index = sketch.CommaOk, 0
			in.Class = f.ClassOf(v.Type().(*types.Tuple).At(0).Type())
		}
		if v.Block().Comment == "rangechan.loop" {
			in.Flags |= sketch.Ranged
		}
		if !isRead(v, index) {
			in.Flags |= sketch.Unused
		}
		return in
	}
	return f.op(sketch.Other, v.X)
}

// binary spells every comparison with ==, < and negation, so that the same
// test written two ways is the same value.
func (f *function) binary(v *ssa.BinOp) sketch.Instr {
	in := f.op(sketch.Compare, v.X, v.Y)
	in.Class, in.Int, in.Pos = sketch.Bool, int64(token.LSS), v.Pos()
	if basic, ok := v.X.Type().Underlying().(*types.Basic); ok && basic.Info()&types.IsFloat != 0 {
		in.Flags = sketch.Fractional
	}
	switch v.Op {
	case token.EQL, token.NEQ:
		in.Int = int64(token.EQL)
	case token.GTR, token.LEQ:
		in.Args[0], in.Args[1] = in.Args[1], in.Args[0]
	case token.LSS, token.GEQ:
	default:
		return sketch.Instr{Op: sketch.Arith, Int: int64(v.Op), Args: in.Args}
	}
	if v.Op == token.NEQ || v.Op == token.LEQ || v.Op == token.GEQ {
		return sketch.Instr{Op: sketch.Not, Args: []sketch.Reg{f.emit(in)}}
	}
	return in
}

func (f *function) cases(sel *ssa.Select) {
	tuple, index := sel.Type().(*types.Tuple), 2
	read := make([]bool, tuple.Len())
	for _, user := range *sel.Referrers() {
		if part, ok := user.(*ssa.Extract); ok && isRead(part, -1) {
			read[part.Index] = true
		}
	}
	for _, state := range sel.States {
		in := f.op(sketch.Case, state.Chan)
		in.Pos = state.Pos
		if state.Send != nil {
			in.Args = append(in.Args, f.reg(state.Send))
		} else {
			in.Class = f.ClassOf(tuple.At(index).Type())
			if !read[index] {
				in.Flags = sketch.Unused
			}
			index++
		}
		f.emit(in)
	}
}

// isRead reports whether anything reads v or, unless index is negative, that
// element of the tuple v.
func isRead(v ssa.Value, index int) bool {
	for _, user := range *v.Referrers() {
		if part, ok := user.(*ssa.Extract); index < 0 || ok && part.Index == index && isRead(part, -1) {
			return true
		}
	}
	return false
}
