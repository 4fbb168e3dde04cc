package sharedcancel

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// A sharing is a call of singleflight or a Once, and the events that run once for all its callers.
type sharing struct {
	*flow.Node
	inside []*flow.Node
}

// sharings returns those whose callers bring contexts of their own.
func sharings(f *judge.Function) (found []sharing) {
	bringsContext := func(arg *flow.Value) bool { return lifetime.FromCaller(arg) == arg }
	for _, share := range f.All(flow.Share) {
		// What the function has made itself is shared only by the calls of a closure.
		isCaptured := share.Obj.Root().Before(share.Task.Entry) && slices.ContainsFunc(share.Task.Frame().Args, bringsContext)
		if share.Obj.Local() && !isCaptured {
			continue
		}
		inside := f.Nodes[share.ID+1 : share.Until+1]
		if share.Model.Effect == models.SpawnOne {
			inside = lifetime.First(inside, lifetime.Is(flow.Spawn)).Started.Nodes
		}
		found = append(found, sharing{share, inside})
	}
	return found
}

func (s sharing) isOnce() bool { return models.PackageOf(s.Name) == "sync" }

// uses returns the shared work that one caller can cancel for good.
func (s sharing) uses(f *judge.Function) []*flow.Node {
	uses := lifetime.Filter(s.inside, func(n *flow.Node) bool { return isUnderCaller(n) && flow.Own(s.Node, n) })
	if len(uses) == 0 || s.triesAgain(f) {
		return nil
	}
	return uses
}

// triesAgain reports whether the function tells another caller's cancellation from its own, or simply repeats the call.
func (s sharing) triesAgain(f *judge.Function) bool {
	// What a callee of the shared work makes of its own errors does not help those who joined.
	sortsOutcome := func(test *flow.Node) bool { return test.Frame.Own || !slices.Contains(s.inside, test) }
	asksAfterwards := func(n *flow.Node) bool { return !n.Wait.Blocks() && n.ID > s.Until && s.Precedes(n) }
	return s.Loop != nil || lifetime.Any(f.All(flow.Test), sortsOutcome) || lifetime.Any(lifetime.Expiries(f.Graph), asksAfterwards)
}
