package lifetime

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// HeldAt returns the paths from a lock to each event that pick picks while the lock is still held.
func HeldAt(lock *flow.Node, pick func(*flow.Node) bool) []*flow.Path {
	mayUnlock := func(p *flow.Path) bool {
		return p.Op == flow.Unlock && p.Obj.Matches(lock.Obj) || p.Op == flow.Call && p.CalleeHas(sketch.Active) && unlocks(p.Node, lock)
	}
	return Every(flow.From(lock), At(pick), mayUnlock)
}

// unlocks reports whether a callee that was not looked into starts by releasing a lock that its caller holds.
func unlocks(call, lock *flow.Node) bool {
	callee := call.Graph().Package.Graph(call.Name)
	if callee == nil {
		return false
	}
	first := First(callee.Tasks[0].Nodes, func(n *flow.Node) bool { return Is(flow.Lock, flow.Unlock)(n) && n.Obj.Matches(lock.Obj) })
	return first != nil && first.Op == flow.Unlock
}

// Contender returns the event by which n, or a function of the package that it calls, waits for a lock that is held; or nil.
func Contender(n, held *flow.Node) *flow.Node { return contender(n, held, maxCalleeDepth) }

func contender(n, held *flow.Node, depth int) *flow.Node {
	if n.Op == flow.Lock {
		bothRead := models.IsReadLock(n.Name) && models.IsReadLock(held.Name)
		if n.Wait == nil && !bothRead && n.Obj.Matches(held.Obj) {
			return n
		}
	}
	g := n.Graph()
	if n.Op != flow.Call || depth == 0 || models.PackageOf(n.Name) != models.PackageOf(g.Func.Name) {
		return nil
	}
	type question struct {
		callee string
		held   *flow.Node
		depth  int
	}
	return flow.Remember(g, question{n.Name, held, depth}, func() (found *flow.Node) {
		if callee := g.Package.Graph(n.Name); callee != nil {
			First(callee.Tasks[0].Nodes, func(m *flow.Node) bool {
				found = contender(m, held, depth-1)
				return found != nil
			})
		}
		return found
	})
}
