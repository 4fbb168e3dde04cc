package judge

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// These answer for the function as a method that stops an object, or waits for it: in what order is it called with the start?

// StopsUnstarted answers: is it called on an object that the starter has not been called on? It would then hang by this path.
func (f *Function) StopsUnstarted(starter lifetime.Starter, hang *flow.Path) Answer {
	isStart := func(n *flow.Node) bool {
		return n.Op == flow.Call && n.Name == starter.Func.Name || n.Frame.Runs(starter.Func)
	}
	calls, _ := lifetime.Calls(f.Graph)
	for _, call := range calls {
		start := lifetime.First(call.Graph().Nodes, isStart)
		if start == nil {
			continue
		}
		start = lifetime.OriginIn(call.Task, start)
		if start == nil || !start.Precedes(call.Node) {
			continue
		}
		starts := func(p *flow.Path) bool {
			return isStart(p.Node) || p.Op == flow.Head && p.Loop.Contains(start) || p.Op == flow.Spawn && lifetime.Any(lifetime.Nodes(p.Started), isStart)
		}
		if way := flow.From(call.Task.Entry).Reach(call.Node, starts); way != nil && len(way.Doubts()) == 0 {
			return yes("A caller can skip the start, and still makes this call.").shownAt(call.Site(), "this call does not depend on the start")
		}
	}
	starts, _ := lifetime.Calls(starter.Graph)
	switch {
	case !hang.Passes(lifetime.Is(flow.Close, flow.Cancel)), len(calls) > 0, len(starts) > 0:
		// A mere wait may come before the start, and callers in sight show the order.
	case starter.Launches[0].Op != flow.Spawn:
		// Its users run the work themselves, so they know whether they have.
	case guardsItsStart(starter):
		return unknown("The start keeps a flag so that it can be called at any time, and this call does not look at it.")
	case !token.IsExported(models.Member(models.Owner(f.Func.Name))) && lifetime.ReturnsError(starter.Tasks[0].Frame()):
		return unknown("It is started and stopped through an interface, whose user may stop all that it has when one start fails.")
	}
	return no("No caller in sight makes this call without the start, which may be what the type asks of its users.")
}

// guardsItsStart reports whether the work is launched only by the call that wins a compare-and-swap, or finds a flag clear and sets it.
func guardsItsStart(starter lifetime.Starter) bool {
	return lifetime.Above(starter.Launches[0], func(test *flow.Node) bool {
		if test.Op != flow.Assume || test.Obj.Class != sketch.Bool {
			return false
		}
		flag := test.Obj
		if flag.Kind == flow.Result {
			return flag.Node.Model.Has(models.Decides)
		}
		return flag.Kind == flow.Content && flag.Args[0].Kind == flow.FieldAddr && lifetime.Any(flag.Args[0].Stores(), test.Dominates)
	}) != nil
}

// StopsAfterExit answers: is it called after a start that has left by this path?
// The function is guarded if it returns at once for an object that is new.
func (f *Function) StopsAfterExit(exit *flow.Path, guarded bool) Answer {
	starter := exit.Graph()
	switch {
	case !lifetime.LeavesFailing(exit):
		return yes("The start reports no failure, so its caller goes on to stop the object.")
	case guarded:
		return yes("The method is written to be called on an object that has not started.")
	}
	if stop := callAfterFailedStart(f.Graph, starter); stop != nil {
		return yes("A caller makes this call after a start that has failed.").shownAt(stop.Site(), "this call follows a failed start too")
	}
	starts, _ := lifetime.Calls(starter)
	if len(starts) > 0 && !starter.IsExported() {
		return no("No caller in sight makes this call after a start that has failed.")
	}
	return unknown("Whether a failed start is followed by this call depends on the callers.")
}

// callAfterFailedStart returns a call of a function that the package can make after the starter has failed, or nil.
func callAfterFailedStart(g, starter *flow.Graph) *flow.Node {
	starts, _ := lifetime.Calls(starter)
	stops, _ := lifetime.Calls(g)
	for _, start := range starts {
		for _, stop := range stops {
			if stop.Task == start.Task && stopsAfterFailure(start, stop, starter) {
				return stop.Node
			}
		}
	}
	return nil
}

func stopsAfterFailure(start, stop lifetime.Call, starter *flow.Graph) bool {
	if failure := lifetime.Failure(start.Node); failure != nil && start.Name == starter.Func.Name {
		return flow.From(start.Node).Granting(failure, flow.Yes).Reach(stop.Node, nil) != nil
	}
	fails := func(p *flow.Path) bool {
		return p.Op == flow.Return && p.Frame.Func == starter.Func && lifetime.Failed(p)
	}
	return slices.ContainsFunc(lifetime.Every(flow.From(start.Node), fails, nil), func(failed *flow.Path) bool {
		return failed.Reach(stop.Node, nil) != nil
	})
}
