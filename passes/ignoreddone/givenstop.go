package ignoreddone

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// isGivenStop reports whether an arm that ends in a bare break takes a stop from out of sight, by a parameter or a getter.
func isGivenStop(f *judge.Function, arm *flow.Node) bool {
	switch ch := arm.Obj; ch.Kind {
	case flow.Param:
		isSentOn := func(passed *flow.Value) bool { return lifetime.Any(passed.Stores(), lifetime.Is(flow.Send)) }
		return !mayWakeLoop(f, arm) && !isSentOn(ch) && !slices.ContainsFunc(lifetime.Sources(f.Graph, ch), isSentOn)
	case flow.Result:
		getter := ch.Node
		return models.SignalsStop(getter.Name) && len(getter.Results) == 1 && len(getter.Args) <= 1 && !slices.ContainsFunc(getter.Args, arm.Loop.Renews)
	}
	return false
}

// mayWakeLoop reports whether a signal may be there to set work going, in its case or in the rest of the pass.
// Work in the case is taken for tidying up if the channel has the type of a context's Done.
func mayWakeLoop(f *judge.Function, arm *flow.Node) bool {
	works := func(n *flow.Node) bool { return lifetime.Acts(n) && !lifetime.Reports(n) && n.Deferred == nil }
	followsCase := func(n *flow.Node) bool { return works(n) && !arm.Dominates(n) }
	isIdle := func(other *flow.Node) bool {
		return other != arm && (other.Timed() || !lifetime.AnyBelow(other, works))
	}
	holdsBackWork := lifetime.Any(arm.Wait.Arms, isIdle)
	if arm.Wait.Blocks() && holdsBackWork && flow.From(arm).Search(lifetime.At(followsCase), lifetime.Among(arm.Wait)) != nil {
		return true
	}
	return lifetime.AnyBelow(arm, works) && !f.Source.ReceivesFromDoneType(arm.Pos())
}

// asksSameGetter reports whether the next pass gets the same channel from its getter: nothing on the way round can change the owner.
func (r *round) asksSameGetter() bool {
	if !r.given || r.signal.Kind != flow.Result {
		return false
	}
	getter := r.signal.Node
	isOwner := func(v *flow.Value) bool { return len(getter.Args) > 0 && slices.Contains(getter.Args[0].Owners(), v) }
	return !r.again.Passes(func(n *flow.Node) bool {
		if n.Op == flow.Store {
			return isOwner(n.Obj)
		}
		mayRenew := lifetime.Works(n) && !r.arm.Dominates(n) && !feedsWait(n, r.arm.Wait)
		return mayRenew && slices.ContainsFunc(n.Args, isOwner)
	})
}

// feedsWait reports whether a call gives one of the channels of a select.
func feedsWait(call, wait *flow.Node) bool {
	return lifetime.Any(wait.Arms, func(arm *flow.Node) bool { return slices.Contains(call.Results, arm.Obj) })
}
