package judge

import (
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
)

// LeavesRoutinely answers: does a wait end by this arm in the ordinary course of things, and not only when its work is stuck?
func (f *Function) LeavesRoutinely(arm *flow.Node) Answer {
	if ctx := arm.Context(); ctx == nil || isOnlyTimer(ctx) {
		return unknown("The timer or signal may be a last resort, which seldom comes first.")
	}
	return yes("The context can end at any point of the work.")
}

// isOnlyTimer reports whether a context is a timeout that no caller can cut short.
func isOnlyTimer(ctx *flow.Value) bool {
	return lifetime.OnBackground(ctx) && lifetime.Limit(ctx) != nil
}
