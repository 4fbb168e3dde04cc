package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// MayDrop reports whether the pool that has accepted a task at launch may never run it.
func MayDrop(launch *flow.Node) bool {
	if !launch.Model.Has(models.MayDrop) {
		return false
	}
	g, pool := launch.Graph(), launch.Obj
	peers, all := Peers(g, pool)
	sources := Sources(g, pool)
	if pool.Kind != flow.Result && !all || len(sources) == 0 || slices.ContainsFunc(sources, dropsTasks) {
		return true
	}
	stopsFirst := func(n *flow.Node) bool {
		return models.StopsPool(n.Name) && n.Op == flow.Call && n.Carries(pool) && (n.Task != launch.Task || n.Precedes(launch))
	}
	stopsElsewhere := func(n *flow.Node) bool { return models.StopsPool(n.Name) && n.Graph().Func != g.Func }
	return slices.ContainsFunc(g.Nodes, stopsFirst) || slices.ContainsFunc(peers, stopsElsewhere)
}

// dropsTasks reports whether a pool, or an option of one, is not known to keep every task.
func dropsTasks(v *flow.Value) bool {
	if v.Kind == flow.Zero || v.Class.Scalar() {
		return false
	}
	return v.Kind != flow.Result || !v.Node.Model.Has(models.Drains) || slices.ContainsFunc(v.Node.Args, dropsTasks)
}

// NeverRefuses reports whether n is a refusal by a library's pool that the package makes to wait for room, keeps to itself and never closes.
func NeverRefuses(n *flow.Node) bool {
	if n.Op != flow.Default {
		return false
	}
	g, launch := n.Graph(), n.Wait.Arms[0]
	if launch.Op != flow.Spawn || launch.Obj == nil || launch.Obj.Kind != flow.Content || len(launch.Obj.Homes()) != 1 {
		return false
	}
	if pools := Sources(g, launch.Obj); len(pools) == 0 || slices.ContainsFunc(pools, mayRefuse) {
		return false
	}
	users, all := g.Package.Users(launch.Obj.Homes()[0])
	return all && !slices.ContainsFunc(users, func(user *flow.Graph) bool {
		return Any(user.Nodes, func(n *flow.Node) bool { return models.ClosesPatientPool(n.Name) })
	})
}

// mayRefuse reports whether a pool is not known to come from a call that makes it wait for room.
func mayRefuse(pool *flow.Value) bool {
	isOption := func(arg *flow.Value) bool {
		return !arg.Class.Scalar() && arg.Kind != flow.Zero && arg.Kind != flow.Func
	}
	if pool.Kind == flow.Zero {
		return false
	}
	for f := pool.Frame; f != nil && !f.Own; f = f.Caller {
		if models.MakesPatientPool(f.Func.Name) {
			return slices.ContainsFunc(f.Args, isOption)
		}
	}
	return pool.Kind != flow.Result || !models.MakesPatientPool(pool.Node.Name) || slices.ContainsFunc(pool.Node.Args, isOption)
}

// StopsGently reports whether the command that run waits for has its own way to be stopped, other than a kill.
func StopsGently(run *flow.Node) bool {
	g := run.Graph()
	return slices.ContainsFunc(g.All(flow.Store), func(store *flow.Node) bool {
		if store.Home() != models.OwnCancel || !store.Obj.Args[0].MayBe(run.Args[0]) {
			return false
		}
		return !slices.ContainsFunc(g.All(flow.Call), func(n *flow.Node) bool { return killsOutright(n) && store.Val.RunsIn(n.Task.Frame()) })
	})
}

// killsOutright reports whether n ends a process in a way that the process cannot answer.
func killsOutright(n *flow.Node) bool {
	const sigkill = 9
	isKill := func(v *flow.Value) bool {
		return v.Kind == flow.Const && v.Int == sigkill || v.LivesAt("os.Kill")
	}
	if n.Name == models.Kill {
		return true
	}
	return n.Model.Has(models.Interrupts) && len(n.Args) == 2 && n.Args[1].DependsOn(isKill)
}
