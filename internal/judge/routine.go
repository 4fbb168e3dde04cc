package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
)

// LeavesRoutinely answers: does a wait end by this arm in the ordinary course of things, and not only when its work is stuck?
func (f *Function) LeavesRoutinely(arm *flow.Node) Answer {
	switch ctx := arm.Context(); {
	case ctx != nil && !isOnlyTimer(ctx):
		return yes("The context can end at any point of the work.")
	case ctx == nil && !arm.Timed():
		return mayBeLastResort
	case servedRequest(arm) != nil:
		return timesOutUnderLoad
	}
	return mayBeLastResort.asking(false, f.about(report.IsServed, arm.Task.Frame()))
}

var (
	mayBeLastResort   = unknown("The timer or signal may be a last resort, which seldom comes first.")
	timesOutUnderLoad = yes("Requests keep coming while the work is slow, and each of them times out.")
)

// reachLeavesRoutinely is LeavesRoutinely for a timer, by what the link knows of its function.
func reachLeavesRoutinely(reach link.Reach) Answer {
	if reach.Frequency == link.Often && reach.By != nil && reach.By.Entry != link.API {
		return timesOutUnderLoad
	}
	return mayBeLastResort
}

// isOnlyTimer reports whether a context is a timeout that no caller can cut short.
func isOnlyTimer(ctx *flow.Value) bool {
	return lifetime.OnBackground(ctx) && lifetime.Limit(ctx) != nil
}
