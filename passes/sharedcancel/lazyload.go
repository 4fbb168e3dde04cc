package sharedcancel

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// lazyLoad is a load on the first caller's context that is marked as done whatever its error, which later callers then get.
var lazyLoad = judge.Form{
	Name: "lazyload",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		if sortsErrors(f) {
			return
		}
		for _, keep := range keepings(f) {
			err := keep.Val.Solid()
			if !isCallersError(err) || len(err.Node.Results) < 2 {
				continue
			}
			if !keep.Frame.Own || !lifetime.ReturnsError(keep.Frame) {
				continue // the error is a record, and no answer to later calls
			}
			load := err.Node
			miss := missAbove(load, func(v *flow.Value) bool { return v.Kind == flow.Content && v.Class == sketch.Bool })
			if miss == nil || !isMarkedOnFailure(keep, err, miss.Obj.Args[0]) {
				continue
			}
			suspectUse(f, load, keep, failsAllWhoFollow).
				Step(miss, "only the first caller gets past this").Step(load, "it runs under its own context").Step(keep, "and its error is kept").
				Advise("keep the outcome only if there is no error")
		}
	},
}

// isCallersError reports whether v is the error of a call under the caller's context.
func isCallersError(v *flow.Value) bool {
	return v.Kind == flow.Result && v.Class == sketch.Error && isUnderCaller(v.Node)
}

// isMarkedOnFailure reports whether a flag is set even if the error that is kept is not nil.
func isMarkedOnFailure(keep *flow.Node, err, flag *flow.Value) bool {
	marks := func(n *flow.Node) bool { return n.Op == flow.Store && n.Obj == flag && n.Val.Kind == flow.Const }
	return lifetime.Above(keep, marks) != nil || flow.From(keep).Granting(err, flow.Yes).Search(lifetime.At(marks), nil) != nil
}
