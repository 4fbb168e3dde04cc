package uncancelled

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// unclosed is a return that drops what a constructor has made, with no sign that the caller has to close it.
// Such an object, or a hook whose undo function is ignored, is most often meant to last as long as its parent.
var unclosed = judge.Form{
	Name: "unclosed",
	Harm: judge.Leak,
	Find: func(f *judge.Function) { suspectReturns(f, true) },
}

// leavesUnclosed reports whether a path, which may be nil for any, loses the context in this form.
func (d *derivation) leavesUnclosed(lost *flow.Path) bool {
	constructor := d.Frame.Entered()
	inField := func(keeper *flow.Node) bool { return keeper.Home() != "" && !d.onlyRegisters(keeper) }
	switch {
	case constructor == nil:
		return false
	case constructor.Flags&sketch.Unused != 0 && slices.Equal(constructor.Func.Results, []sketch.Class{sketch.Function}):
		return true // it gives only a way to undo what it has set up
	case !lifetime.Any(d.cancel.Keepers(), inField) && (d.Local() || d.givesFunction()):
		return false // the cancel function is in no object
	case lost == nil:
		return true
	case lost.Passes(d.findsPlaceTaken):
		return false
	}
	isCostly := func(n *flow.Node) bool { return n.Op == flow.Default || lifetime.StartsWorkUnder(n, d.Obj) }
	return !lost.Passes(isCostly) || !lifetime.Any(d.Task.Nodes, d.disposes)
}

// findsPlaceTaken reports whether n finds the owner's key in a registry, where it would otherwise have put the owner.
func (d *derivation) findsPlaceTaken(n *flow.Node) bool {
	registers := func(n *flow.Node) bool { return n.Op == flow.Put && d.handsOn(n) }
	isFound := n.Op == flow.Assume && n.Holds && n.Obj.Kind == flow.Found
	return isFound && lifetime.AnyBelow(lifetime.Sibling(n), registers)
}

// disposes reports whether the caller closes the owner at n, or hands it on.
func (d *derivation) disposes(n *flow.Node) bool {
	switch {
	case n.ID <= d.ID, n.Op == flow.Call, n.Op == flow.Spawn:
		return false
	case n.Op == flow.Cancel:
		return n.Obj.MayBe(d.cancel) && n.Frame.Entered() != d.Frame.Entered() && n.Loop == nil
	}
	return n.Frame.Own && d.handsOn(n)
}
