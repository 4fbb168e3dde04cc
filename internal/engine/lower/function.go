package lower

import (
	"go/ast"
	"go/constant"
	"go/types"
	"hash/crc32"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A function is the state of lowering one SSA function.
type function struct {
	*Package
	fn   *ssa.Function
	out  *sketch.Func
	regs map[ssa.Value]sketch.Reg
	lits map[*ssa.Function]int
}

func (p *Package) function(fn *ssa.Function, name string, syntax ast.Node) *sketch.Func {
	if fn.Prog == p.progs[ssa.BareInits|ssa.NaiveForm] {
		lift(fn)
	}
	g := graphOf(fn)
	_, sideways := g.sideEntry()
	order, loopSize := g.forward, make([]int32, len(fn.Blocks))
	if sideways == nil {
		order, loopSize = g.order()
	}
	size := 0
	blocks, place := make([]*ssa.BasicBlock, len(order)), make([]int32, len(fn.Blocks))
	for i, b := range order {
		blocks[i], place[b] = fn.Blocks[b], int32(i)
		size += len(blocks[i].Instrs)
	}
	f := &function{
		Package: p, fn: fn,
		out:  &sketch.Func{Name: name, Pos: syntax.Pos(), End: syntax.End(), Instrs: make([]sketch.Instr, 0, size+size/4)},
		regs: make(map[ssa.Value]sketch.Reg, size),
	}
	if !f.literals() {
		return nil
	}
	f.signature()
	for i, b := range blocks {
		block := sketch.Block{Start: int32(len(f.out.Instrs))}
		for _, instr := range b.Instrs {
			f.instr(instr)
		}
		block.End = int32(len(f.out.Instrs))
		for _, succ := range b.Succs {
			block.Succs = append(block.Succs, place[succ.Index])
		}
		if n := loopSize[b.Index]; n > 0 {
			block.LoopEnd = int32(i) + n
		}
		f.out.Blocks = append(f.out.Blocks, block)
	}
	f.phis(blocks, place)
	if sideways != nil && !untangle(f.out) {
		return nil
	}
	f.out.Prune()
	// A sketch is kept for as long as its package, so it gives back the room that it did not fill.
	f.out.Instrs, f.out.Operands = slices.Clone(f.out.Instrs), slices.Clone(f.out.Operands)
	return f.out
}

func graphOf(fn *ssa.Function) *graph {
	succs := make([][]int32, len(fn.Blocks))
	for i, b := range fn.Blocks {
		for _, succ := range b.Succs {
			succs[i] = append(succs[i], int32(succ.Index))
		}
	}
	return newGraph(succs)
}

func (f *function) literals() bool {
	f.lits = make(map[*ssa.Function]int, len(f.fn.AnonFuncs))
	for i, anon := range f.fn.AnonFuncs {
		lit := f.function(anon, f.out.Name, anon.Syntax())
		if lit == nil {
			return false
		}
		f.lits[anon] = i
		f.out.Lits = append(f.out.Lits, lit)
	}
	return true
}

// signature makes the parameters the first operands, in order.
func (f *function) signature() {
	for i, param := range f.fn.Params {
		in := sketch.Instr{Op: sketch.Param, Int: int64(i), Class: f.ClassOf(param.Type()), Pos: param.Pos()}
		if IsRequest(param.Type()) {
			in.Name = Request
		} else if IsRouterContext(param.Type()) || in.Class == sketch.Context && !types.IsInterface(param.Type()) {
			in.Name = TypeName(param.Type())
		}
		f.regs[param] = f.operand(in)
	}
	for i, free := range f.fn.FreeVars {
		f.regs[free] = f.operand(sketch.Instr{Op: sketch.Capture, Int: int64(i), Class: sketch.Pointer})
	}
	for result := range f.fn.Signature.Results().Variables() {
		f.out.Results = append(f.out.Results, f.ClassOf(result.Type()))
	}
}

// phis fills in the operands of phis, which may be defined later in a loop.
func (f *function) phis(blocks []*ssa.BasicBlock, place []int32) {
	for _, b := range blocks {
		for _, instr := range b.Instrs {
			phi := phiOf(instr)
			if phi == nil {
				break
			}
			var args []sketch.Reg
			for i, edge := range phi.Edges {
				args = append(args, sketch.Reg(place[b.Preds[i].Index]), f.reg(edge))
			}
			f.out.At(f.regs[instr.(ssa.Value)]).Args = args
		}
	}
}

func (f *function) operand(in sketch.Instr) sketch.Reg {
	f.out.Operands = append(f.out.Operands, in)
	return sketch.Reg(-len(f.out.Operands))
}

func (f *function) emit(in sketch.Instr) sketch.Reg {
	f.out.Instrs = append(f.out.Instrs, in)
	return sketch.Reg(len(f.out.Instrs))
}

func (f *function) args(values ...ssa.Value) []sketch.Reg {
	regs := make([]sketch.Reg, len(values))
	for i, v := range values {
		regs[i] = f.reg(v)
	}
	return regs
}

func (f *function) reg(v ssa.Value) sketch.Reg {
	if c, ok := v.(*ssa.Const); ok {
		return f.operand(f.constant(c))
	}
	r, ok := f.regs[v]
	if ok {
		return r
	}
	switch v := v.(type) {
	case *ssa.Global:
		if obj, ok := v.Object().(*types.Var); ok {
			name := f.GlobalName(f.original(obj))
			r = f.operand(sketch.Instr{Op: sketch.Global, Class: sketch.Pointer, Name: name})
		}
	case *ssa.Function:
		if i, ok := f.lits[v]; ok {
			r = f.operand(sketch.Instr{Op: sketch.Literal, Class: sketch.Function, Int: int64(i), Pos: v.Pos()})
		} else if obj, ok := v.Object().(*types.Func); ok {
			r = f.operand(sketch.Instr{Op: sketch.FuncRef, Class: sketch.Function, Name: f.FuncName(obj)})
		}
	}
	f.regs[v] = r
	return r
}

// original returns the variable that its package knows by the name of v.
func (f *function) original(v *types.Var) *types.Var {
	if declared, ok := v.Pkg().Scope().Lookup(v.Name()).(*types.Var); ok {
		return declared
	}
	return v
}

func (f *function) constant(c *ssa.Const) sketch.Instr {
	in := sketch.Instr{Op: sketch.Const, Class: f.ClassOf(c.Type())}
	switch {
	case c.Value == nil:
	case c.Value.Kind() == constant.Bool:
		if constant.BoolVal(c.Value) {
			in.Int = 1
		}
	case c.Value.Kind() == constant.String:
		in.Int = int64(crc32.ChecksumIEEE([]byte(constant.StringVal(c.Value))))
	default:
		n, exact := constant.Int64Val(constant.ToInt(c.Value))
		if in.Int = n; !exact {
			in.Op = sketch.Other
		}
	}
	if in.Op == sketch.Const && in.Int == 0 {
		in.Op = sketch.Zero
	}
	return in
}

// noteWrite records an assignment through addr, if that is a captured variable.
func (f *function) noteWrite(addr ssa.Value) {
	if free, ok := addr.(*ssa.FreeVar); ok {
		f.out.Writes |= sketch.CaptureBit(slices.Index(f.fn.FreeVars, free))
	}
}
