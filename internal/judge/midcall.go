package judge

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
)

// StopsMidCall answers: can a worker take this arm, and stop, while a call of the function is under way?
func (f *Function) StopsMidCall(stop *flow.Node) Answer {
	switch ctx := stop.Context(); {
	case ctx != nil && !lifetime.SeenToEnd(stop.Graph(), ctx):
		return no("Nothing in the package ends the worker's context, so it most likely lasts as long as the process.")
	case ctx == nil && f.stopsAfterCallers(stop):
		return no("The package stops the worker only after it has waited for every task that makes this call.")
	}
	if questions := f.aboutStoppers(stop); len(questions) > 0 {
		return mayOverlapStop.asking(false, questions...)
	}
	return mayOverlapStop
}

var mayOverlapStop = unknown("Whether a call can overlap the worker's stop depends on the callers.")

// aboutStoppers asks, of each function that closes a stop channel, whether the process goes on.
// It asks nothing if one of them goes on to wait for callers of this function, as the shutdown itself then hangs.
func (f *Function) aboutStoppers(stop *flow.Node) (questions []report.Question) {
	awaitsCallers := func(n *flow.Node) bool { return n.Op == flow.Join && countsSomeCaller(n.Obj, f.Graph, maxCallers) }
	events, _ := lifetime.Peers(stop.Graph(), stop.Obj)
	for _, n := range lifetime.Filter(events, lifetime.Is(flow.Close)) {
		if n.Loop != nil || n.Task.Mode != flow.Main || lifetime.Any(n.Following(), awaitsCallers) {
			return nil
		}
		questions = append(questions, report.Question{Kind: report.StopsMidRun, Func: n.Graph().Func.Name})
	}
	return questions
}

// reachStopsMidRun is StopsMidCall for what the link knows of the function that stops the worker.
func reachStopsMidRun(reach link.Reach) Answer {
	if reach.Frequency == link.Once {
		return no("The worker is stopped once in the life of the process, so a call that is left waiting ends with that.")
	}
	return mayOverlapStop
}

// countsSomeCaller reports whether the package calls a function from a task that a wait group counts.
func countsSomeCaller(group *flow.Value, g *flow.Graph, depth int) bool {
	calls, _ := lifetime.Calls(g)
	return slices.ContainsFunc(calls, func(call lifetime.Call) bool {
		return counts(group, call.Task) || depth > 0 && call.Task.Mode == flow.Main && countsSomeCaller(group, call.Graph(), depth-1)
	})
}

func counts(group *flow.Value, task *flow.Task) bool {
	if task.Mode == flow.Goroutine && task.Origin.Obj != nil && task.Origin.Obj.Matches(group) {
		return true
	}
	return lifetime.Any(task.Nodes, func(n *flow.Node) bool { return n.Op == flow.Subtract && n.Obj.Matches(group) })
}

// stopsAfterCallers reports whether the package closes a stop channel only after a wait for the function's callers.
func (f *Function) stopsAfterCallers(stop *flow.Node) bool {
	homes := stop.Obj.Homes()
	if len(homes) != 1 {
		return false
	}
	closes := lifetime.EventsAndCallers(f.Graph, homes[0], func(n *flow.Node) bool { return n.Op == flow.Close && n.Obj.LivesAt(homes[0]) })
	// A close is judged where the callers of its function see it, if there are any.
	closes = slices.DeleteFunc(closes, func(n *flow.Node) bool {
		calls, _ := lifetime.Calls(n.Graph())
		return n.Frame.Own && len(calls) > 0
	})
	return len(closes) > 0 && !lifetime.Any(closes, func(n *flow.Node) bool {
		return lifetime.Above(n, func(join *flow.Node) bool {
			return join.Op == flow.Join && countsCallers(join.Obj, f.Graph, maxCallers)
		}) == nil
	})
}

// countsCallers reports whether the package calls a function only from tasks that a wait group counts.
func countsCallers(group *flow.Value, g *flow.Graph, depth int) bool {
	calls, _ := lifetime.Calls(g)
	isUncounted := func(call lifetime.Call) bool {
		if counts(group, call.Task) {
			return false
		}
		return depth == 0 || call.Task.Mode != flow.Main || !countsCallers(group, call.Graph(), depth-1)
	}
	return len(calls) > 0 && !slices.ContainsFunc(calls, isUncounted)
}
