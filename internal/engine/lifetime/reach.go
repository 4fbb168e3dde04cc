package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
)

// Reachable returns the nodes of n's task that control can come to after n, later passes of a loop included,
// without passing one that stop picks; stop may be nil. Unlike a search it rules out no path and has
// no limit, so what it leaves out cannot happen. That is what the proof of a fix needs.
func Reachable(n *flow.Node, stop func(*flow.Node) bool) []*flow.Node {
	var reached []*flow.Node
	seen := map[*flow.Node]bool{}
	for queue := slices.Clone(n.Next); len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		if seen[next] {
			continue
		}
		seen[next] = true
		if next.Visit(); stop == nil || !stop(next) {
			reached, queue = append(reached, next), append(queue, next.Next...)
		}
	}
	return reached
}

// OriginIn returns the event of a task that is n, or that leads to the start of n's task; or nil.
func OriginIn(task *flow.Task, n *flow.Node) *flow.Node {
	for n != nil && n.Task != task {
		n = n.Task.Origin
	}
	return n
}

// Inert reports whether leaving n out, or running it once more, can change no more than
// a log line or a variable of the graph's own.
func Inert(n *flow.Node) bool {
	switch n.Op {
	case flow.Entry, flow.Return, flow.Exit, flow.Assume, flow.Enter, flow.Head, flow.Again:
		return true
	case flow.Read, flow.Test, flow.Default, flow.StopTimer:
		return true
	case flow.Call:
		return !Unseen(n)
	case flow.Store:
		return n.Private()
	case flow.Wait:
		return !n.Blocks()
	case flow.Recv:
		return n.Context() != nil && !n.Wait.Blocks()
	}
	return false
}
