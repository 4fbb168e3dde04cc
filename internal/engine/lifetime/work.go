package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Answers reports whether n is what lets an arm, on the same channel or group, go ahead.
func Answers(n, arm *flow.Node) bool {
	switch arm.Op {
	case flow.Recv:
		return n.Op == flow.Send || n.Op == flow.Close
	case flow.Send:
		return n.Op == flow.Recv
	case flow.Join:
		return n.Op == flow.Subtract
	case flow.Acquire:
		return n.Op == flow.Release
	}
	return false
}

// Signals reports whether n, of the same graph, lets an arm go ahead.
func Signals(n, arm *flow.Node) bool {
	if n.Op == flow.Exit {
		return arm.Op == flow.Join && n.Task.Mode == flow.Goroutine && arm.Obj.MayBe(n.Task.Origin.Obj)
	}
	return Answers(n, arm) && n.Obj.MayBe(arm.Obj)
}

// Serves reports whether a task, other than the arm's own, lets an arm go ahead.
func Serves(task *flow.Task, arm *flow.Node) bool { return slices.Contains(servers(arm), task) }

// servers returns the tasks that serve an arm, in order.
func servers(arm *flow.Node) []*flow.Task {
	if !Awaits(arm) {
		return nil
	}
	type question struct {
		op   flow.Op
		on   *flow.Value
		task *flow.Task
	}
	return flow.Remember(arm.Graph(), question{arm.Op, arm.Obj, arm.Task}, func() (tasks []*flow.Task) {
		if shared := arm.Obj.Node; arm.Obj.Kind == flow.Result && shared.Model.Effect == models.SpawnOne {
			return []*flow.Task{shared.Next[0].Started}
		}
		for _, n := range arm.Graph().On(arm.Obj) {
			if arm.Op == flow.Join && n.Op == flow.Spawn && n.Started.Mode == flow.Goroutine {
				tasks = append(tasks, n.Started)
			} else if Answers(n, arm) {
				tasks = append(tasks, n.Task)
			}
		}
		slices.SortFunc(tasks, func(x, y *flow.Task) int { return flow.ByOrder(x.Entry, y.Entry) })
		return slices.DeleteFunc(slices.Compact(tasks), func(task *flow.Task) bool { return task == arm.Task })
	})
}

// Awaited returns the tasks that the arms wait for, and those that these wait for in turn.
func Awaited(arms ...*flow.Node) []*flow.Task {
	if len(arms) == 0 {
		return nil
	}
	waiter := arms[0].Task
	var tasks []*flow.Task
	for arms = slices.Clone(arms); len(arms) > 0; arms = arms[1:] {
		for _, task := range servers(arms[0]) {
			if !waiter.Under(task) && !slices.Contains(tasks, task) {
				tasks = append(tasks, task)
				arms = append(arms, Filter(task.Nodes, func(n *flow.Node) bool { return n.Wait != nil && n.Op != flow.Send && Alone(n) })...)
			}
		}
	}
	return tasks
}

// Joins reports whether n is an arm that follows a signal from the task.
func Joins(n *flow.Node, task *flow.Task) bool {
	return n.Wait != nil && n.Op != flow.Send && Awaits(n) && slices.Contains(Awaited(n), task)
}

// Nodes returns the events of a task and of the tasks that it starts.
func Nodes(task *flow.Task) []*flow.Node {
	nodes := task.Nodes
	for _, t := range task.Descendants() {
		nodes = append(nodes, t.Nodes...)
	}
	return nodes
}

// Labour returns the first event by which a task does work of its own, or nil.
func Labour(task *flow.Task) *flow.Node {
	return First(task.Nodes, func(n *flow.Node) bool { return Works(n) || n.Op == flow.Wait && Pauses(n) })
}

// An Abandonment is a wait that can expire while the goroutine that it was for still runs.
type Abandonment struct {
	Expiry *flow.Node
	Work   *flow.Task
}

// Abandonments returns those of a graph.
func Abandonments(g *flow.Graph) []Abandonment {
	type question struct{}
	return slices.Clip(flow.Remember(g, question{}, func() []Abandonment { return findAbandonments(g) }))
}

func findAbandonments(g *flow.Graph) []Abandonment {
	var all []Abandonment
	if len(g.Tasks) == 1 {
		return nil
	}
	for _, expiry := range Expiries(g) {
		if !expiry.Wait.Blocks() || !expiry.Task.Frame().Own {
			continue
		}
		received := Filter(expiry.Wait.Arms, func(arm *flow.Node) bool {
			// A callee that also heeds its owner's shutdown is not waiting for whoever can cause that.
			return arm.Op == flow.Recv && (arm.Frame.Own || arm.Obj.Kind != flow.Content || arm.Obj.Args[0].Local() || !Stops(arm))
		})
		for _, work := range Awaited(received...) {
			if work.Mode == flow.Goroutine && Started(work, expiry) {
				all = append(all, Abandonment{expiry, work})
			}
		}
	}
	return all
}

// Started reports whether a task can have been started by the time that n runs.
func Started(task *flow.Task, n *flow.Node) bool {
	for origin := task.Origin; origin != nil; origin = origin.Task.Origin {
		if n.Task.Under(origin.Task) {
			loop := origin.Loop
			for loop != nil && loop.Outer != nil {
				loop = loop.Outer
			}
			return origin.Task != n.Task || origin.Precedes(n) || loop != nil && loop.Head.Precedes(n)
		}
	}
	return true
}

// Onward returns a path from the expiry to a node that goal picks, along which the work is not joined, or nil.
func (a Abandonment) Onward(goal func(*flow.Path) bool) *flow.Path {
	return flow.From(a.Expiry).Search(goal, a.IsOver)
}

// IsOver reports whether a path from the expiry has joined the work, or has come round to start or await it anew.
func (a Abandonment) IsOver(p *flow.Path) bool {
	if p.Op == flow.Head && p.Loop.Counted && !p.Loop.Contains(a.Expiry) {
		// A loop that collects what is outstanding has as many passes as that takes.
		return First(p.Loop.Nodes(), func(n *flow.Node) bool { return n.Wait != nil && Alone(n) && Joins(n, a.Work) }) != nil
	}
	return p.Node == a.Expiry.Wait || p.Node == a.Work.Origin || a.mayJoin(p.Node)
}

// mayJoin reports whether n joins the work, or may: unseen code, on either side, is given the channel or group by which to.
func (a Abandonment) mayJoin(n *flow.Node) bool {
	mayCountDown := func(call *flow.Node) bool { return Unseen(call) && slices.ContainsFunc(call.Args, n.Obj.MayBe) }
	if n.Op == flow.Join && Any(a.Work.Nodes, mayCountDown) {
		return true
	}
	if !Unseen(n) || Reports(n) {
		return Joins(n, a.Work)
	}
	isSignal := Is(flow.Send, flow.Close, flow.Subtract)
	return Any(a.Work.Nodes, func(signal *flow.Node) bool { return isSignal(signal) && slices.ContainsFunc(n.Args, signal.Obj.MayBe) })
}

// Cancellers returns the calls that cancel ctx, and whether nothing else can end it.
func Cancellers(ctx *flow.Value) (cancels []*flow.Node, all bool) {
	if ctx == nil || ctx.Kind != flow.Derived || ctx.Node.Model != (models.Model{Effect: models.Derive}) {
		return nil, false
	}
	g := ctx.Node.Graph()
	cancels = Filter(g.All(flow.Cancel), func(n *flow.Node) bool { return Cancels(n, ctx) })
	return cancels, !CanEnd(ctx.Args[0]) && !Escapes(g, ctx.Node.Results[1])
}

// EndsOnlyAfter reports whether nothing ends ctx but cancels that follow a wait for the task.
func EndsOnlyAfter(ctx *flow.Value, task *flow.Task) bool {
	endsSooner := func(cancel *flow.Node) bool {
		isBeforeStart := cancel.Task == task.Origin.Task && !task.Origin.Precedes(cancel)
		return !isBeforeStart && Above(cancel, func(n *flow.Node) bool { return Joins(n, task) }) == nil
	}
	cancels, all := Cancellers(ctx)
	return all && task.Origin != nil && !Any(cancels, endsSooner)
}

// Runs reports whether fn is part of a task.
func Runs(task *flow.Task, fn *sketch.Func) bool {
	return First(task.Nodes, func(n *flow.Node) bool { return n.Frame.Func == fn }) != nil
}

// HoldsUpCaller reports whether anyone suffers when the task hangs.
func HoldsUpCaller(task *flow.Task) bool {
	if task.Mode == flow.Main || task.Mode == flow.Escaped {
		return true
	}
	return First(task.Parent().Nodes, func(n *flow.Node) bool {
		return n.Wait != nil && Alone(n) && Serves(task, n)
	}) != nil
}

// EndsGroup reports whether a failure of the task ends the context of its group.
func EndsGroup(task *flow.Task) bool {
	return task.Mode == flow.Goroutine && task.Origin.Obj != nil && task.Origin.Obj.GroupContext() != nil
}

// Shared reports whether n is in work that is done once for several callers.
func Shared(n *flow.Node) bool { return First(n.Graph().All(flow.Share), n.Within) != nil }
