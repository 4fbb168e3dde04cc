package uncancelled

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// deleted is an entry that is removed from a registry without its cancel function being called.
var deleted = judge.Form{
	Name: "deleted",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, k := range unsettled(f) {
			put := k.registration()
			for _, removal := range k.bareRemovals() {
				k.suspect(removal.Pos(), nil, "the entry leaves %s without its cancel function being called, so its context %s", models.Member(registryOf(put)), k.lingers()).
					StepAt(k.Site(), "the context is made here").
					Step(put, "its cancel function is kept here").
					Step(removal, "and dropped here").
					Advise("cancel the entry when it is removed")
			}
		}
	},
}

// bareRemovals returns the events that take the cancel function, or its owner, out of a registry and leave it live.
func (k *keeping) bareRemovals() []*flow.Node {
	put := k.registration()
	switch {
	case put == nil, k.isNeverCalled(), k.blindRegistration() != nil:
		return nil
	case put.Val.Kind == flow.Func && k.store.Obj.Kind == flow.FieldAddr:
		return nil // a callback of the owner's is not the owner
	}
	// A callee that makes and keeps it answers for all but the removals that this function defers.
	events := lifetime.Filter(k.f.All(flow.Delete), func(n *flow.Node) bool { return n.Deferred != nil && flow.Own(k.store, n) })
	if k.isOwn() {
		events, _ = k.f.Package.Events(registryOf(put))
	}
	return lifetime.Filter(events, func(removal *flow.Node) bool {
		g := removal.Graph()
		stops := func(n *flow.Node) bool {
			return (n.Op == flow.Cancel || n.CalleeHas(sketch.Busy)) && n.Precedes(removal)
		}
		switch {
		case removal.Op != flow.Delete, !removal.Obj.LivesAt(registryOf(put)):
			return false
		case !k.hasLastWord(g), removal.Task.Mode > flow.Goroutine:
			return false // a caller, or whoever runs the callback, may cancel it
		}
		return !k.callsIn(g.Func.Name) && !k.handsOnEntry(g, put) && !lifetime.Any(g.Nodes, stops)
	})
}

// handsOnEntry reports whether another function gives an entry of the registry to code that may cancel it.
func (k *keeping) handsOnEntry(g *flow.Graph, put *flow.Node) bool {
	isEntry := func(v *flow.Value) bool { return v.LivesAt(put.Home()) }
	return g.Func != k.f.Func && lifetime.Any(g.Nodes, func(n *flow.Node) bool {
		handsOn := (lifetime.Releases(n) || n.Op == flow.Spawn) && n.Op != flow.Put
		return handsOn && slices.ContainsFunc(n.Operands(), isEntry)
	})
}
