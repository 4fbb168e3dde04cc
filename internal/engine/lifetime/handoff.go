package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A series is the claims of one task on one thing, which have many answers in common.
type series struct {
	task  *flow.Task
	op    flow.Op
	delta int
	on    *flow.Value
}

func (c Claim) series() series { return series{c.Task, c.Op, c.Delta, c.On} }

// OwnReturns gives the events by which the task that made the claim gives it back.
func (c Claim) OwnReturns() []*flow.Node {
	type question struct{ series }
	return flow.Remember(c.Graph(), question{c.series()}, func() []*flow.Node { return Filter(c.Task.Nodes, c.GivenBack) })
}

// Returns gives the events by which a task gives back a claim that another task made.
func (c Claim) Returns(task *flow.Task) []*flow.Node {
	if task == c.Task {
		return nil
	}
	return Filter(task.Nodes, func(n *flow.Node) bool {
		takenFirst := func(own *flow.Node) bool { return c.Retaken(own) && own.Precedes(n) }
		return c.GivenBack(n) && !slices.ContainsFunc(task.Nodes[:n.ID-task.Entry.ID], takenFirst)
	})
}

// Carriers returns the tasks, started after the claim, that give it back.
func (c Claim) Carriers() []*flow.Task {
	return slices.DeleteFunc(c.Tasks(), func(task *flow.Task) bool { return len(c.Returns(task)) == 0 })
}

// Tasks returns those whose start the claim reaches with no later claim to take its place.
func (c Claim) Tasks() (tasks []*flow.Task) {
	for _, l := range c.launches() {
		if l.retaken <= c.ID && c.ID <= l.origin.ID && c.Precedes(l.origin) {
			tasks = append(tasks, l.task)
		}
	}
	return tasks
}

// A launch is a task, the event by which the claim's task leads to it, and the ID of the latest such claim that it always follows.
type launch struct {
	task    *flow.Task
	origin  *flow.Node
	retaken int
}

func (c Claim) launches() []launch {
	type question struct{ series }
	return flow.Remember(c.Graph(), question{c.series()}, func() (launches []launch) {
		for _, task := range c.Task.Descendants() {
			l := launch{task: task, origin: task.Origin}
			for ; ; l.origin = l.origin.Task.Origin {
				if c.Kind != Resource {
					if later := Above(l.origin, c.Retaken); later != nil {
						l.retaken = max(l.retaken, later.ID)
					}
				}
				if l.origin.Task == c.Task {
					break
				}
			}
			launches = append(launches, l)
		}
		return launches
	})
}

// HandsOver reports whether n starts a task, or one that starts it, or lets its function go.
func HandsOver(n *flow.Node, task *flow.Task) bool {
	for ; task.Origin != nil; task = task.Parent() {
		if n == task.Origin || task.Func != nil && (Releases(n) || n.Op == flow.Spawn) && n.Carries(task.Func) {
			return true
		}
	}
	return false
}

// Owed reports whether a task exists to give the claim back at n: it is the
// function's own doing, and n depends on nothing but the task getting that far.
func Owed(n *flow.Node) bool {
	if !isOwnDoing(n.Task) || n.Loop != nil && (n.Deferred == nil || n.Deferred.Loop != nil) {
		return false
	}
	deferredErrorTest := func(d *flow.Node) bool {
		return d.Op == flow.Assume && d.Deferred != nil && d.Obj.Class == sketch.Error
	}
	if n.Deferred != nil && n.Deferred.Frame.Inside(n.Task.Frame()) && Above(n, deferredErrorTest) == nil {
		return true
	}
	return Above(n, func(d *flow.Node) bool {
		return d.Op == flow.Assume && (d.Holds && d.Obj.Class == sketch.Error || ReadsOwnState(d) && !onlyDelays(d, n))
	}) == nil
}

// isOwnDoing reports whether the graph's own code starts a task, itself or through a wrapper, or supplies code that it runs.
func isOwnDoing(task *flow.Task) bool {
	origin := task.Origin
	if origin.Frame.Own || origin.Frame.Remoteness() == 1 && origin.Task.Frame().Own && Near(origin) {
		return true
	}
	return task.Func != nil && task.Func.Frame.Own || task.RunsOwnCode()
}

// onlyDelays reports whether the other outcome of a test leads to n too, as when a loop has more to do.
func onlyDelays(test, n *flow.Node) bool {
	other := Sibling(test)
	return other != nil && flow.From(other).Reach(n, nil) != nil
}
