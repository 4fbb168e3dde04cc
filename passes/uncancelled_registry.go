package passes

import (
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// registration returns the event that puts the cancel function, or its owner, in a registry; or nil.
func (k keeping) registration() *flow.Node {
	return lifetime.First(k.Carrying(k.cancel), func(n *flow.Node) bool { return n.Op == flow.Put && n.Home() != "" && n.Val.Holds(k.cancel) })
}

// replaced reports running work that is registered under a name of the caller's choice, with no look at what is there.
func (k keeping) replaced() bool {
	put := k.registration()
	if put == nil || len(put.Args) == 0 || put.Wait != nil || !put.Frame.Own || k.work() == nil || !k.IsExported() {
		return false
	}
	key, registry := put.Args[0], strings.TrimSuffix(put.Home(), "[]")
	looksUp := func(n *flow.Node) bool {
		asks := n.ID < put.ID && n.Op == flow.Call && slices.Contains(n.Args, key)
		return asks || n.Op == flow.Delete || n.Op == flow.Assume && n.Obj.DependsOn(key.MayBe)
	}
	if key.Kind != flow.Param || key.Class != sketch.String || anyOf(k.Nodes, looksUp) {
		return false
	}
	k.report(put.Pos(), "an entry of %s is replaced without its cancel function being called, so the earlier context %s", models.Member(registry), k.lingers()).
		stepAt(key.Pos, "a caller can give the same key again").step(put, "the earlier cancel function is lost here").
		step(k.work().Origin, "and nothing can stop its goroutine").
		advise("cancel the old entry, or refuse a key that is in use").about(k.Site())
	return true
}

// deleted reports a registry from which an entry is removed without being cancelled.
func (k keeping) deleted() bool {
	put := k.registration()
	if put == nil || put.Val.Kind == flow.Func && k.store.Obj.Kind == flow.FieldAddr {
		return false // a callback of the owner's is not the owner
	}
	registry := strings.TrimSuffix(put.Home(), "[]")
	removals := lifetime.Filter(k.All(flow.Delete), func(n *flow.Node) bool {
		return n.Deferred != nil && flow.Own(k.store, n)
	})
	if flow.Own(k.Node, k.store) {
		removals, _ = k.Package.Events(registry)
	}
	for _, removal := range removals {
		if removal.Op != flow.Delete || !removal.Obj.LivesAt(registry) {
			continue
		}
		g := removal.Graph()
		stops := func(n *flow.Node) bool {
			return (n.Op == flow.Cancel || n.CalleeHas(sketch.Busy)) && n.Precedes(removal)
		}
		if !k.hasLastWord(g) || removal.Task.Mode > flow.Goroutine || k.mayCancelEntry(g, put) || anyOf(g.Nodes, stops) {
			continue
		}
		ownCleanup := g.Func == k.Func && (removal.Task.Mode != flow.Main || removal.ID > put.ID)
		k.report(removal.Pos(), "the entry leaves %s without its cancel function being called, so its context %s", models.Member(registry), k.lingers()).
			stepAt(k.Site(), "the context is made here").step(put, "its cancel function is kept here").
			step(removal, "and dropped here").
			advise("cancel the entry when it is removed").about(k.Site()).
			strictIf(k.holdsNothing() && (k.work() == nil || ownCleanup))
		return true
	}
	return false
}

// mayCancelEntry reports whether the function of g calls the cancel function, or hands on an entry of the registry.
func (k keeping) mayCancelEntry(g *flow.Graph, put *flow.Node) bool {
	if anyOf(k.calls, func(call *flow.Node) bool { return call.Graph().Func == g.Func }) {
		return true
	}
	isEntry := func(v *flow.Value) bool { return v.LivesAt(put.Home()) && g.Func != k.Func }
	return anyOf(g.Nodes, func(n *flow.Node) bool {
		handsOn := (lifetime.Releases(n) || n.Op == flow.Spawn) && n.Op != flow.Put
		return handsOn && slices.ContainsFunc(n.Operands(), isEntry)
	})
}
