package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Package ssa turns variables into registers at a cost of their number times that of the blocks: gigabytes for a
// generated function. One that declares more than manyNames is built with its variables in memory, and lifted
// here, where a variable costs only the blocks between its assignments and its uses.
const manyNames = 500

// A merge is a phi that is made here. An ssa.Phi cannot be given a type from outside its package.
type merge struct {
	ssa.Phi
	of *ssa.Alloc
}

func (m *merge) Type() types.Type { return m.of.Type().Underlying().(*types.Pointer).Elem() }
func (m *merge) Pos() token.Pos   { return m.of.Pos() }

// phiOf returns the phi that instr is, or nil.
func phiOf(instr any) *ssa.Phi {
	if m, ok := instr.(*merge); ok {
		return &m.Phi
	}
	phi, _ := instr.(*ssa.Phi)
	return phi
}

// A slot is a variable at one end of a block.
type slot struct {
	*ssa.Alloc
	block *ssa.BasicBlock
}

// A lifting replaces each read of a function's variables with the value that was last assigned.
type lifting struct {
	spread      map[*ssa.Alloc]bool // has each variable to lift: is it assigned outside the block that declares it?
	first, last map[slot]ssa.Value
	merges      []slot
	replaced    map[ssa.Value]ssa.Value
}

func lift(fn *ssa.Function) {
	l := lifting{spread: map[*ssa.Alloc]bool{}, first: map[slot]ssa.Value{}, last: map[slot]ssa.Value{}, replaced: map[ssa.Value]ssa.Value{}}
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			if alloc, ok := instr.(*ssa.Alloc); ok && isPlainVariable(alloc) {
				l.spread[alloc] = false
			}
		}
	}
	var reads []*ssa.UnOp
	for _, b := range fn.Blocks {
		b.Instrs = slices.DeleteFunc(b.Instrs, func(instr ssa.Instruction) bool { return l.absorb(instr, &reads) })
	}
	for _, read := range reads {
		l.replaced[read] = l.atStart(slot{read.X.(*ssa.Alloc), read.Block()})
	}
	l.placeMerges()
	l.rewire(fn)
}

// isPlainVariable reports whether a variable is only assigned and read, and is no result that a recovered panic returns.
func isPlainVariable(alloc *ssa.Alloc) bool {
	return !slices.ContainsFunc(*alloc.Referrers(), func(user ssa.Instruction) bool {
		switch user := user.(type) {
		case *ssa.Store:
			return user.Val == alloc
		case *ssa.UnOp:
			return user.Block() == alloc.Parent().Recover
		}
		return true
	})
}

// absorb reports whether instr declares, assigns or reads a variable that is lifted, and notes what it does.
// A read of what an earlier block has assigned is added to reads.
func (l *lifting) absorb(instr ssa.Instruction, reads *[]*ssa.UnOp) bool {
	var addr, assigned ssa.Value
	switch instr := instr.(type) {
	case *ssa.Alloc:
		addr, assigned = instr, ssa.NewConst(nil, (&merge{of: instr}).Type())
	case *ssa.Store:
		addr, assigned = instr.Addr, instr.Val
	case *ssa.UnOp:
		addr = instr.X
	}
	alloc, _ := addr.(*ssa.Alloc)
	spread, lifted := l.spread[alloc]
	switch at := (slot{alloc, instr.Block()}); {
	case !lifted:
	case assigned != nil:
		l.last[at], l.spread[alloc] = assigned, spread || at.block != alloc.Block()
	case l.last[at] != nil:
		l.replaced[instr.(*ssa.UnOp)] = l.last[at]
	default:
		*reads = append(*reads, instr.(*ssa.UnOp))
	}
	return lifted
}

func (l *lifting) atEnd(s slot) ssa.Value {
	if v := l.last[s]; v != nil {
		return v
	}
	return l.atStart(s)
}

func (l *lifting) atStart(s slot) ssa.Value {
	preds := s.block.Preds
	switch {
	case !l.spread[s.Alloc] || len(preds) == 0:
		return l.last[slot{s.Alloc, s.Block()}]
	case l.first[s] != nil:
	case len(preds) == 1:
		l.first[s] = l.atEnd(slot{s.Alloc, preds[0]})
	default:
		m := &merge{of: s.Alloc}
		l.first[s] = m // before its edges, which may lead back to it
		for _, pred := range preds {
			m.Edges = append(m.Edges, l.atEnd(slot{s.Alloc, pred}))
		}
		l.merges = append(l.merges, s)
	}
	return l.first[s]
}

// resolve returns what stands for v in the end.
func (l *lifting) resolve(v ssa.Value) ssa.Value {
	if next := l.replaced[v]; next != nil {
		l.replaced[v] = l.resolve(next)
		return l.replaced[v]
	}
	return v
}

// placeMerges drops the merges of only one value, and puts the others at the start of their blocks.
func (l *lifting) placeMerges() {
	for before := -1; before != len(l.merges); {
		before = len(l.merges)
		l.merges = slices.DeleteFunc(l.merges, func(s slot) bool { return l.dropIfIdle(l.first[s].(*merge)) })
	}
	for _, s := range l.merges {
		s.block.Instrs = slices.Insert(s.block.Instrs, 0, ssa.Instruction(l.first[s].(*merge)))
	}
}

func (l *lifting) dropIfIdle(m *merge) bool {
	var only ssa.Value
	for _, edge := range m.Edges {
		if edge = l.resolve(edge); edge != ssa.Value(m) && edge != only {
			if only != nil {
				return false
			}
			only = edge
		}
	}
	l.replaced[m] = only
	return true
}

// rewire gives the instructions that are left their new operands, and values their new users.
func (l *lifting) rewire(fn *ssa.Function) {
	var instrs []ssa.Instruction
	for _, b := range fn.Blocks {
		instrs = append(instrs, b.Instrs...)
	}
	for _, instr := range instrs {
		if v, ok := instr.(ssa.Value); ok {
			*v.Referrers() = nil
		}
	}
	for _, instr := range instrs {
		for _, operand := range instr.Operands(nil) {
			*operand = l.resolve(*operand)
			if _, ok := (*operand).(ssa.Instruction); ok {
				users := (*operand).Referrers()
				*users = append(*users, instr)
			}
		}
	}
}
