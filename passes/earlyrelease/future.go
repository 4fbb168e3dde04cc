package earlyrelease

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// future is a release in a future's hook, which a method of the future also runs to declare it cancelled.
var future = judge.Form{
	Name: "future",
	Harm: judge.BrokenLimit,
	Find: func(f *judge.Function) {
		for _, p := range permits(f) {
			if len(p.covered) == 0 {
				continue
			}
			for _, keep := range lifetime.Keepings(f.Graph) {
				if keep.ID > p.claim.ID && keep.Val.Kind == flow.Func && keep.Val.Frame.Own {
					p.reportHook(keep)
				}
			}
		}
	},
}

func (p permit) reportHook(keep *flow.Node) {
	releases := lifetime.Filter(p.Nodes, func(n *flow.Node) bool { return p.claim.GivenBack(n) && keep.Val.RunsIn(n.Frame.Owner()) })
	if len(releases) == 0 {
		return
	}
	callsHook := func(n *flow.Node) bool {
		return n.Op == flow.Call && n.Task.Mode == flow.Main && n.Obj.LivesAt(keep.Home())
	}
	call := lifetime.First(lifetime.EventsAndCallers(p.Graph, keep.Home(), callsHook), declaresCancelled)
	if call == nil {
		return
	}
	for _, release := range releases {
		p.suspect(release, call, p.covered[0].Origin, "by a callback that also runs on cancellation")
	}
}

// declaresCancelled reports whether a call is in a function that keeps an expiry as the result, and waits for nothing.
func declaresCancelled(call *flow.Node) bool {
	before := lifetime.Filter(call.Task.Nodes, func(n *flow.Node) bool { return n != call && n.Precedes(call) })
	hesitates := func(n *flow.Node) bool { return n.Blocks() || lifetime.Works(n) || lifetime.ReadsState(n) }
	keepsExpiry := func(n *flow.Node) bool { return n.Op == flow.Store && models.PackageOf(n.Val.Sentinel()) == "context" }
	return lifetime.Any(before, keepsExpiry) && !lifetime.Any(before, hesitates)
}
