package lower

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// order sorts the blocks that can run so that every edge but a loop's back edge
// leads forward and every loop is contiguous. It gives the number of blocks in
// the loop that each block heads, and no blocks if a goto enters a loop sideways.
func order(fn *ssa.Function) (blocks []*ssa.BasicBlock, loopSize []int32) {
	seen := make([]bool, len(fn.Blocks))
	var visit func(*ssa.BasicBlock)
	visit = func(b *ssa.BasicBlock) {
		seen[b.Index] = true
		for _, succ := range slices.Backward(b.Succs) {
			if !seen[succ.Index] {
				visit(succ)
			}
		}
		blocks = append(blocks, b)
	}
	visit(fn.Blocks[0])
	slices.Reverse(blocks)
	rank := make([]int, len(fn.Blocks))
	for i, b := range blocks {
		rank[b.Index] = i
	}

	// A block's key is the ranks of the loop heads around it, then its own.
	keys := make([][]int, len(fn.Blocks))
	loopSize = make([]int32, len(fn.Blocks))
	for i, head := range blocks {
		keys[head.Index] = append(keys[head.Index], i)
		var work []*ssa.BasicBlock
		for _, pred := range head.Preds {
			if seen[pred.Index] && rank[pred.Index] >= i {
				if !head.Dominates(pred) {
					return nil, nil
				}
				work, loopSize[head.Index] = append(work, pred), 1
			}
		}
		for len(work) > 0 {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			if key := keys[b.Index]; seen[b.Index] && (len(key) == 0 || key[len(key)-1] != i) {
				keys[b.Index] = append(key, i)
				loopSize[head.Index]++
				work = append(work, b.Preds...)
			}
		}
	}
	slices.SortFunc(blocks, func(a, b *ssa.BasicBlock) int { return slices.Compare(keys[a.Index], keys[b.Index]) })
	return blocks, loopSize
}
