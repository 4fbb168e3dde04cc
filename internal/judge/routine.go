package judge

import "github.com/cancellint/cancellint/internal/engine/flow"

// LeavesRoutinely answers: does a wait end by this arm in the ordinary course of things, and not only when its work is stuck?
func (f *Function) LeavesRoutinely(arm *flow.Node) Answer {
	if arm.Context() == nil {
		return unknown("The timer or signal may be a last resort, which seldom comes first.")
	}
	return yes("The context can end at any point of the work.")
}
