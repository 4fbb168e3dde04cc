package lower

import "slices"

// A graph is the control flow of a function, whose first block is its entry.
type graph struct {
	succs, preds [][]int32
	forward      []int32 // the blocks that can run, in reverse postorder
	rank         []int32 // of each block in forward
}

func newGraph(succs [][]int32) *graph {
	g := &graph{succs: succs, preds: make([][]int32, len(succs)), rank: make([]int32, len(succs))}
	seen := make([]bool, len(succs))
	var visit func(int32)
	visit = func(b int32) {
		seen[b] = true
		for _, succ := range slices.Backward(succs[b]) {
			if g.preds[succ] = append(g.preds[succ], b); !seen[succ] {
				visit(succ)
			}
		}
		g.forward = append(g.forward, b)
	}
	visit(0)
	slices.Reverse(g.forward)
	for i, b := range g.forward {
		g.rank[b] = int32(i)
	}
	return g
}

// loop returns the blocks of the loop that head heads, itself first, or nil if it heads none.
func (g *graph) loop(head int32) (body []int32) {
	if !slices.ContainsFunc(g.preds[head], func(pred int32) bool { return g.rank[pred] >= g.rank[head] }) {
		return nil
	}
	body, seen := []int32{head}, map[int32]bool{head: true}
	for i := 0; i < len(body); i++ {
		for _, pred := range g.preds[body[i]] {
			if g.rank[pred] > g.rank[head] && !seen[pred] {
				seen[pred], body = true, append(body, pred)
			}
		}
	}
	return body
}

// sideEntry returns the first block at which a goto enters a loop other than by its head, and the blocks that it comes from.
// Inner loops come first. There are no blocks if every loop has one entry.
func (g *graph) sideEntry() (entry int32, from []int32) {
	for _, head := range slices.Backward(g.forward) {
		isInside := func(b int32) bool { return g.rank[b] >= g.rank[head] }
		for _, b := range g.loop(head) {
			if b == head || from != nil && g.rank[b] > g.rank[entry] {
				continue
			}
			if outside := slices.DeleteFunc(slices.Clone(g.preds[b]), isInside); len(outside) > 0 {
				entry, from = b, outside
			}
		}
		if from != nil {
			break
		}
	}
	return entry, from
}

// order sorts the blocks that can run so that every edge but a loop's back edge
// leads forward and every loop is contiguous. It gives the number of blocks in
// the loop that each block heads. The graph must have no side entry.
func (g *graph) order() (blocks, loopSize []int32) {
	// A block's key is the ranks of the loop heads around it, then its own.
	keys := make([][]int32, len(g.succs))
	loopSize = make([]int32, len(g.succs))
	for _, head := range g.forward {
		body := g.loop(head)
		if loopSize[head] = int32(len(body)); body == nil {
			keys[head] = append(keys[head], g.rank[head])
		}
		for _, b := range body {
			keys[b] = append(keys[b], g.rank[head])
		}
	}
	blocks = slices.Clone(g.forward)
	slices.SortFunc(blocks, func(a, b int32) int { return slices.Compare(keys[a], keys[b]) })
	return blocks, loopSize
}
