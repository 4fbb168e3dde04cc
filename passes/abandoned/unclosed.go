package abandoned

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// unclosed is work that loops until a stop channel is closed, which the waiter does not do when it gives up.
var unclosed = judge.Form{
	Name: "unclosed",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, d := range desertions(f) {
			for _, arm := range d.events(isWayOutOfLoop) {
				if d.leavesOpen(arm) {
					d.suspect(arm.Site(), arm, "is not told to stop on this path,").Advise("close its stop channel on every return, with defer")
				}
			}
		}
	},
}

func isWayOutOfLoop(n *flow.Node) bool {
	if n.Op != flow.Recv || n.Obj.Kind != flow.Channel {
		return false
	}
	return n.Loop != nil && len(n.Wait.Arms) > 1
}

// leavesOpen reports whether an arm waits for a request to stop that is never made on the way through the expiry.
func (d desertion) leavesOpen(arm *flow.Node) bool {
	expiry := d.expiry
	events, all := lifetime.Peers(d.Graph, arm.Obj)
	isUnanswered := arm.Flags&sketch.Unused != 0 && !lifetime.Any(events, lifetime.Is(flow.Close, flow.Send))
	if !all || !isUnanswered && !lifetime.Stops(arm) {
		return false
	}
	return !lifetime.Any(lifetime.Filter(events, lifetime.Is(flow.Close)), func(n *flow.Node) bool {
		return n.Task != expiry.Task || expiry.Precedes(n) || n.Precedes(expiry)
	})
}
