package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
)

// A Call is a place where one function of the package calls or starts another.
type Call struct {
	*flow.Node // the call, or else the callee's first event
	Args       []*flow.Value
}

// Calls returns the calls of a graph's function from others, and whether there can be no more.
func Calls(g *flow.Graph) (calls []Call, all bool) {
	type question struct{}
	type answer struct {
		calls []Call
		all   bool
	}
	found := flow.Remember(g, question{}, func() (found answer) {
		callers, all := g.Package.Users(g.Func.Name)
		for _, caller := range callers {
			if caller.Func != g.Func {
				more := callsIn(caller, g)
				found.calls, all = append(found.calls, more...), all && len(more) > 0
			}
		}
		found.all = all && len(found.calls) > 0
		return found
	})
	return slices.Clip(found.calls), found.all
}

func callsIn(caller, callee *flow.Graph) (calls []Call) {
	unfolded := map[*flow.Frame]bool{}
	for _, n := range caller.Nodes {
		if n.Op == flow.Call && n.Name == callee.Func.Name {
			calls = append(calls, Call{n, n.Args})
		}
		for f := n.Frame; !f.Own || f.Func == callee.Func; f = f.Caller {
			if f.Func == callee.Func && !unfolded[f] {
				unfolded[f], calls = true, append(calls, Call{n, f.Args})
			}
		}
	}
	return calls
}

// EveryCall reports whether all the calls of a graph's function are in sight, and pick picks each.
func EveryCall(g *flow.Graph, pick func(Call) bool) bool {
	calls, all := Calls(g)
	return all && !slices.ContainsFunc(calls, func(call Call) bool { return !pick(call) })
}

// ChecksAfter reports whether the caller looks at a context after its call of the callee.
func (call Call) ChecksAfter(callee *flow.Graph) bool {
	return Any(call.Graph().All(flow.Recv), func(n *flow.Node) bool {
		if n.Context() == nil || n.Task != call.Task || n.Frame.Runs(callee.Func) {
			return false
		}
		return call.Precedes(n) || n.Loop != nil && n.Loop.Contains(call.Node)
	})
}

// Unawaited reports whether a task is, or only ever runs in, a goroutine that tells nobody when it ends.
func Unawaited(task *flow.Task) bool {
	type question struct{ *flow.Task }
	return flow.Remember(task.Entry.Graph(), question{task}, func() bool { return isUnawaited(task) })
}

func isUnawaited(task *flow.Task) bool {
	signalsEnd := func(n *flow.Node) bool {
		if n.Op == flow.Defer && models.Of(n.Name).Effect == models.Subtract {
			return true // even if the task never comes to its end
		}
		answers := n.Op == flow.Send && (n.Obj.Kind != flow.Content || n.Deferred != nil)
		return (answers || n.Op == flow.Close || n.Op == flow.Subtract) && n.Loop == nil
	}
	if First(task.Nodes, signalsEnd) != nil {
		return false
	}
	if task.Mode == flow.Main {
		return EveryCall(task.Entry.Graph(), func(call Call) bool { return call.Task.Mode != flow.Main && Unawaited(call.Task) })
	}
	return task.Mode == flow.Goroutine && task.Origin.Obj == nil
}

// passedFor returns what the callers in the package pass for a parameter of the graph's function.
func passedFor(g *flow.Graph, param *flow.Value) (passed []*flow.Value) {
	calls, _ := Calls(g)
	for _, call := range calls {
		if int(param.Int) < len(call.Args) {
			passed = append(passed, call.Args[param.Int])
		}
	}
	return passed
}

// RunsBeside reports whether a task is a goroutine, or a function that the package runs in one, or a loop that is left to its users to run.
func RunsBeside(task *flow.Task) bool {
	if task.Mode != flow.Main {
		return task.Mode == flow.Goroutine
	}
	g := task.Entry.Graph()
	calls, _ := Calls(g)
	isServed := slices.ContainsFunc(calls, func(call Call) bool { return call.Task.Mode != flow.Main })
	return isServed || slices.ContainsFunc(g.Loops, func(loop *flow.Loop) bool { return !loop.Counted }) || Any(task.Nodes, isDeferredSignal)
}

func isDeferredSignal(n *flow.Node) bool {
	return n.Deferred != nil && Is(flow.Close, flow.Subtract)(n)
}
