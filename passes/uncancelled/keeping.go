package uncancelled

import (
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// A keeping is a cancel function in a field, package variable or registry, all of whose users are in sight.
type keeping struct {
	*derivation
	store *flow.Node
	place string       // as the user calls it
	calls []*flow.Node // anywhere in the package

	cancelledHere bool // the function that stores it also calls it, or hands it on
}

// keepings returns the cancel functions that the function keeps for others to call.
func keepings(f *judge.Function) []*keeping {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (all []*keeping) {
		for _, d := range derivations(f) {
			if k := d.keeping(); k != nil {
				all = append(all, k)
			}
		}
		return all
	})
}

// unsettled is keepings without those that the storing function sees to, or whose loss is an overwrite.
func unsettled(f *judge.Function) []*keeping {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() []*keeping {
		return slices.DeleteFunc(slices.Clone(keepings(f)), func(k *keeping) bool { return k.cancelledHere || k.isOverwritten() })
	})
}

func (d *derivation) keeping() *keeping {
	stores := lifetime.Filter(d.f.Carrying(d.cancel), func(n *flow.Node) bool { return n.ID > d.ID && n.Home() != "" && n.Val.MayBe(d.cancel) })
	if len(stores) != 1 || d.losses().any() {
		return nil
	}
	home := stores[0].Home()
	events, all := d.f.Package.Events(home)
	if !all || d.f.Package.Object(strings.TrimSuffix(home, "[]")) == nil {
		return nil
	}
	k := &keeping{derivation: d, store: stores[0], place: strings.TrimSuffix(models.Member(home), "[]"), calls: lifetime.Filter(events, callsKept)}
	if !slices.ContainsFunc(k.calls, servesSuccess) {
		k.calls = nil
	}
	if k.cancelledHere = lifetime.Any(d.f.Nodes, k.settlesHere); k.cancelledHere && k.store.Loop == nil {
		return nil
	}
	return k
}

// isOwn reports whether it takes the function's own code to make the context and keep its cancel function.
func (k *keeping) isOwn() bool { return flow.Own(k.Node, k.store) }

// callsKept reports whether an event on a cancel function calls it, other than on a path that has not kept it.
func callsKept(n *flow.Node) bool {
	if n.Op == flow.Cancel && n.Obj.Kind == flow.CancelFunc && n.Task == n.Obj.Args[0].Node.Task {
		return lifetime.Any(n.Obj.Keepers(), func(keeper *flow.Node) bool { return keeper.Home() != "" && keeper.Precedes(n) })
	}
	return lifetime.Is(flow.Cancel, flow.Call, flow.Spawn)(n)
}

// servesSuccess reports whether a call of a cancel function is more than its maker's way to undo a start that fails.
func servesSuccess(call *flow.Node) bool {
	if call.Op != flow.Cancel || call.Obj.Kind != flow.CancelFunc || call.Task != call.Obj.Args[0].Node.Task {
		return true
	}
	if call.Deferred != nil {
		ret := lifetime.Above(call, (*flow.Node).Ends)
		return ret == nil || !lifetime.Failed(flow.From(ret))
	}
	return flow.From(call).Search(func(p *flow.Path) bool { return p.Op == flow.Again || p.Ends() && !lifetime.Failed(p) }, nil) != nil
}

// settlesHere reports whether n, of the function that stores the cancel function, calls it or hands it on besides.
func (k *keeping) settlesHere(n *flow.Node) bool {
	if lifetime.Cancels(n, k.Obj) && n.Task.Mode != flow.Escaped && (len(k.calls) > 0 || servesSuccess(n)) {
		indirect := n.Obj != k.cancel && (n.ID > k.ID || n.Loop != nil)
		if n.Task != k.store.Task || k.store.Precedes(n) || indirect {
			return true
		}
	}
	return lifetime.Releases(n) && n != k.store && slices.Contains(n.Operands(), k.cancel)
}

// registration returns the event that puts the cancel function, or its owner, in a registry; or nil.
func (k *keeping) registration() *flow.Node {
	return lifetime.First(k.f.Carrying(k.cancel), func(n *flow.Node) bool { return n.Op == flow.Put && n.Home() != "" && n.Val.Holds(k.cancel) })
}

func registryOf(put *flow.Node) string { return strings.TrimSuffix(put.Home(), "[]") }

// callsIn reports whether the named function calls the cancel function.
func (k *keeping) callsIn(function string) bool {
	return lifetime.Any(k.calls, func(call *flow.Node) bool { return call.Graph().Func.Name == function })
}

func (k *keeping) hasLastWord(g *flow.Graph) bool {
	return g.Func == k.f.Func || lifetime.HasLastWord(g)
}
