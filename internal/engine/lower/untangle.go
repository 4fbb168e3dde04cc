package lower

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A web of gotos can double in size with each label, so the copying has limits.
const (
	maxSplits = 1000
	maxCopied = 50_000 // instructions
)

// untangle gives each loop of f a single entry: a goto into the middle of one gets a copy of the
// code from there to the loop's head. So every path stays as it was, and a pass is still a whole pass.
// It reports whether that was possible within the limits.
func untangle(f *sketch.Func) bool {
	limit := len(f.Instrs) + maxCopied
	for splits := 0; splits <= maxSplits && len(f.Instrs) <= limit; splits++ {
		succs := make([][]int32, len(f.Blocks))
		for i, b := range f.Blocks {
			succs[i] = b.Succs
		}
		g := newGraph(succs)
		entry, from := g.sideEntry()
		if from == nil {
			arrange(f, g)
			return true
		}
		split(f, g.dominated(entry), from)
	}
	return false
}

// dominated returns entry, and then the blocks that are reached only through it.
func (g *graph) dominated(entry int32) []int32 {
	cut := slices.Clone(g.succs)
	cut[entry] = nil
	without := newGraph(cut)
	blocks := []int32{entry}
	for _, b := range g.forward[1:] {
		if len(without.preds[b]) == 0 {
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// split copies a region, and has the blocks in from enter the copy. The region holds all that its
// first block dominates, so only phis can use its values from outside.
func split(f *sketch.Func, region, from []int32) {
	m := newMove(f, region, len(f.Blocks), len(f.Instrs))
	blocks, instrs := m.copy(f, region)
	for _, b := range region {
		for _, succ := range f.Blocks[b].Succs {
			if m.block(succ) == succ {
				m.extendPhis(f, succ, b)
			}
		}
	}
	f.Blocks, f.Instrs = append(f.Blocks, blocks...), append(f.Instrs, instrs...)
	for _, b := range from {
		for i, succ := range f.Blocks[b].Succs {
			if succ == region[0] {
				f.Blocks[b].Succs[i] = m.block(succ)
			}
		}
	}
}

// arrange puts the blocks of f in the order that a sketch promises.
func arrange(f *sketch.Func, g *graph) {
	order, loopSize := g.order()
	f.Blocks, f.Instrs = newMove(f, order, 0, 0).copy(f, order)
	for i, b := range order {
		if loopSize[b] > 0 {
			f.Blocks[i].LoopEnd = int32(i) + loopSize[b]
		}
	}
}

// A move gives new numbers to some blocks and their registers. The rest keep theirs.
type move struct {
	blocks map[int32]int32
	regs   map[sketch.Reg]sketch.Reg
}

// newMove numbers blocks in order, to follow so many blocks and instructions.
func newMove(f *sketch.Func, blocks []int32, blocksBefore, instrsBefore int) move {
	m := move{map[int32]int32{}, map[sketch.Reg]sketch.Reg{}}
	for i, b := range blocks {
		m.blocks[b] = int32(blocksBefore + i)
		for j := f.Blocks[b].Start; j < f.Blocks[b].End; j++ {
			instrsBefore++
			m.regs[sketch.Reg(j+1)] = sketch.Reg(instrsBefore)
		}
	}
	return m
}

func (m move) block(b int32) int32 {
	if moved, ok := m.blocks[b]; ok {
		return moved
	}
	return b
}

func (m move) reg(r sketch.Reg) sketch.Reg {
	if moved, ok := m.regs[r]; ok {
		return moved
	}
	return r
}

// copy returns the moved blocks and their instructions under their new numbers.
func (m move) copy(f *sketch.Func, order []int32) (blocks []sketch.Block, instrs []sketch.Instr) {
	for _, b := range order {
		old := f.Blocks[b]
		start := int32(m.reg(sketch.Reg(old.Start+1))) - 1
		block := sketch.Block{Start: start, End: start + old.End - old.Start}
		for _, succ := range old.Succs {
			block.Succs = append(block.Succs, m.block(succ))
		}
		blocks = append(blocks, block)
		for _, in := range f.Instrs[old.Start:old.End] {
			in.Args = slices.Clone(in.Args)
			for i, arg := range in.Args {
				if in.Args[i] = m.reg(arg); in.Op == sketch.Phi && i%2 == 0 {
					in.Args[i] = sketch.Reg(m.block(int32(arg)))
				}
			}
			instrs = append(instrs, in)
		}
	}
	return blocks, instrs
}

// extendPhis gives the phis of a block a value for the copy of pred.
func (m move) extendPhis(f *sketch.Func, block, pred int32) {
	for i := f.Blocks[block].Start; f.Instrs[i].Op == sketch.Phi; i++ {
		phi := &f.Instrs[i]
		for pair := range slices.Chunk(phi.Args, 2) {
			if int32(pair[0]) == pred {
				phi.Args = append(phi.Args, sketch.Reg(m.block(pred)), m.reg(pair[1]))
				break
			}
		}
	}
}
