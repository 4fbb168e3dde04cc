package uncancelled

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// overwritten is a store to a field or package variable that can replace a cancel function that is still live.
var overwritten = judge.Form{
	Name: "overwritten",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, k := range keepings(f) {
			if !k.isOverwritten() {
				continue
			}
			c := k.suspect(k.store.Pos(), nil, "%s is overwritten while it may hold a live cancel function, so the earlier context %s", k.place, k.lingers())
			if k.store.Loop != nil {
				c.Step(k.store.Loop.Head, "this loop comes round again").Along(k.storesAgain())
			}
			c.Step(k.store, "the earlier cancel function is lost here").Advise("call the old %s, if it is not nil, before replacing it", k.place)
		}
	},
}

func (k *keeping) isOverwritten() bool {
	holder := k.holder()
	switch {
	case k.store.Op != flow.Store, k.store.Obj.Local(), slices.ContainsFunc(k.store.Obj.Owners(), lifetime.IsElement):
		return false // the place may be a new one each time
	case holder.Kind != flow.Global && (holder.Kind != flow.Param || holder.Int != 0):
		return false // so may any owner but the receiver
	case k.store.Loop != nil:
		return k.storesAgain() != nil
	case !k.Frame.Own, k.Task.Mode != flow.Main:
		return false
	}
	return !lifetime.Any(k.f.Nodes[:k.store.ID], k.guards) && k.isCalledForEachJob()
}

func (k *keeping) holder() *flow.Value {
	owners := k.store.Obj.Owners()
	return owners[len(owners)-1]
}

func (k *keeping) isKeptThere(v *flow.Value) bool { return v.LivesAt(k.store.Home()) }

// storesAgain returns a path round the store's loop that does nothing about the old cancel function, or nil.
func (k *keeping) storesAgain() *flow.Path {
	loop := k.store.Loop
	testsOld := func(n *flow.Node) bool { return lifetime.Is(flow.Assume, flow.Cancel)(n) && k.isKeptThere(n.Obj) }
	takesMessage := func(n *flow.Node) bool { return n.Op == flow.Recv && lifetime.Awaits(n) && n.Loop != nil }
	switch {
	case !flow.Own(k.store, loop.Head), lifetime.Any(loop.Nodes(), testsOld):
		return nil
	case len(k.calls) > 1 && lifetime.Above(k.store, takesMessage) != nil:
		return nil // whoever sends the message may have cancelled the old one
	}
	return flow.From(k.store).Reach(k.store, func(p *flow.Path) bool {
		return p.Op != flow.Assume && k.guards(p.Node) || p.Node != k.store && p.Ended(k.Obj)
	})
}

// guards reports whether n may find out that there is an old cancel function, or see to it.
func (k *keeping) guards(n *flow.Node) bool {
	switch {
	case n.Op == flow.Assume:
		return k.testsOwner(n) && !k.followsNewInput(n)
	case n.Op == flow.Share:
		return true
	case n.Op != flow.Store && (k.isKeptThere(n.Obj) || slices.ContainsFunc(n.Args, k.isKeptThere)):
		return true
	}
	isOwner := func(v *flow.Value) bool { return slices.Contains(k.store.Obj.Owners(), v) }
	mayStop := n.CalleeHas(sketch.Busy) || n.CalleeHas(sketch.Active) && !n.Frame.Own
	return n.Op == flow.Call && mayStop && slices.ContainsFunc(n.Args, isOwner)
}

// testsOwner reports whether a test is of the owner's memory, and not of the outcome of a call.
func (k *keeping) testsOwner(test *flow.Node) bool {
	holder := k.holder()
	return test.Obj.DependsOn(func(v *flow.Value) bool {
		if v.Kind == flow.Global {
			return holder.Kind == flow.Global
		}
		return v.Kind == flow.FieldAddr && v.Root() == holder && test.Obj.Class != sketch.Error
	})
}

// followsNewInput reports whether the store is for when a test finds an argument to be new, which says nothing of whether the old work runs.
func (k *keeping) followsNewInput(test *flow.Node) bool {
	isInput := func(v *flow.Value) bool { return v.Kind == flow.Param && v.Class.Scalar() && v.Class != sketch.Bool }
	isEquality := test.Obj.Kind == flow.Compare && test.Obj.Int == int64(token.EQL)
	return isEquality && slices.ContainsFunc(test.Obj.Args, isInput) && test.Holds != test.Dominates(k.store)
}

// isCalledForEachJob reports whether the function looks like one that is called again on the same owner, and not like its one start.
func (k *keeping) isCalledForEachJob() bool {
	frame, work := k.Task.Frame(), k.work()
	isInput := func(arg *flow.Value) bool { return arg != k.holder() && arg.Class != sketch.Context }
	isJoinedRun := func(n *flow.Node) bool { return n.Op == flow.Subtract && n.Obj.Kind == flow.Param }
	answers := func(n *flow.Node) bool { return n.Op == flow.Send && n.Loop == nil }
	switch {
	case !slices.ContainsFunc(frame.Args, isInput):
		return false
	case lifetime.Above(k.store, lifetime.Is(flow.Lock)) != nil && !lifetime.Any(k.Task.Nodes, isJoinedRun):
		return true // it expects other calls
	case work == nil, k.holder().Kind != flow.Param, !k.f.IsExported():
		return false
	case lifetime.ReturnsError(frame), lifetime.Any(k.Task.Nodes, answers):
		return false // it is a start that can fail, or its owner serves one request
	}
	// One that takes only other objects is more often a step in setting up.
	return slices.ContainsFunc(frame.Args, func(arg *flow.Value) bool {
		return arg.Class.Scalar() || arg.Class == sketch.Slice || work.Func == arg
	})
}
