package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// Unseen reports whether n is a call that may do anything with its arguments.
func Unseen(n *flow.Node) bool {
	return n.Op == flow.Call && n.Model.Effect == models.None && !n.Model.Has(models.Quiet|models.Polls|models.Carries)
}

// Failure returns the error that a call gives, or nil.
func Failure(n *flow.Node) *flow.Value {
	if last := len(n.Results) - 1; last >= 0 && n.Results[last].Class == sketch.Error {
		return n.Results[last]
	}
	return nil
}

// Reports says whether an unseen call has the form of a log line, a metric or
// the making of an error: it takes an error or a fixed text, and cannot fail.
func Reports(n *flow.Node) bool {
	if n.Op != flow.Call || n.CalleeHas(sketch.Busy) || n.Model != (models.Model{}) {
		return false
	}
	if n.CalleeHas(sketch.ReadsContext|sketch.Fails) && (Failure(n) == nil || len(n.Results) == 1) {
		return true
	}
	takesError := slices.ContainsFunc(n.Args, func(arg *flow.Value) bool { return arg.Class == sketch.Error })
	if Failure(n) != nil {
		return takesError && len(n.Results) == 1
	}
	return takesError || n.Name != "" && slices.ContainsFunc(n.Args, func(arg *flow.Value) bool {
		return arg.Kind == flow.Const && arg.Class == sketch.String
	})
}

// Works reports whether n does something that takes time or has consequences.
func Works(n *flow.Node) bool {
	return Unseen(n) && !Reports(n) && !n.Model.Has(models.Flags|models.Wakes|models.Limits|models.Recycles) || n.Op == flow.Sleep
}

// Acts reports whether n has an effect that code elsewhere may see.
func Acts(n *flow.Node) bool {
	switch n.Op {
	case flow.Call:
		return Unseen(n) && !Reports(n)
	case flow.Store, flow.Put, flow.Delete, flow.Count:
		return !n.Obj.Local()
	case flow.Cancel, flow.Close, flow.Send, flow.Spawn, flow.Release, flow.Subtract, flow.Add:
		return true
	}
	return false
}

// Releases reports whether n lets its operands go where the graph cannot follow them.
func Releases(n *flow.Node) bool {
	switch n.Op {
	case flow.Call:
		return Unseen(n) || n.Model.Effect == models.Annotate
	case flow.Store:
		return !n.Obj.Local()
	case flow.Put, flow.Send:
		return true
	case flow.Spawn:
		return !n.Started.Seen()
	case flow.Return:
		return n.Ends()
	}
	return false
}

// Escapes reports whether code out of sight can get at v.
func Escapes(g *flow.Graph, v *flow.Value) bool {
	exposes := func(operand *flow.Value) bool { return operand.Exposes(v) }
	return First(g.Carrying(v), func(n *flow.Node) bool {
		return Releases(n) && (n.Op == flow.Call && exposes(n.Obj) || exposes(n.Val) || slices.ContainsFunc(n.Args, exposes))
	}) != nil
}

// Closes reports whether n is a call of Close, as io.Closer has it.
func Closes(n *flow.Node) bool {
	return n.Op == flow.Call && len(n.Args) == 1 && models.Member(n.Name) == "Close"
}

// Interrupts reports whether n may end a call that another task is blocked in.
func Interrupts(n *flow.Node) bool {
	return (n.Op == flow.Call || n.Op == flow.Join) && n.Model.Has(models.Interrupts) || Closes(n)
}

// IsExit reports whether the path has reached the end of its task.
func IsExit(p *flow.Path) bool { return p.Op == flow.Exit }

// Branches reports whether n is one of several ways on.
func Branches(n *flow.Node) bool { return n.Op == flow.Assume || n.Wait != nil && len(n.Wait.Arms) > 1 }

// Sibling returns the other outcome of the test that n assumes.
func Sibling(n *flow.Node) *flow.Node {
	for _, next := range n.Prev[0].Next {
		if next != n && next.Op == flow.Assume && next.Obj == n.Obj {
			return next
		}
	}
	return nil
}

// First returns the first of the nodes that pick picks, or nil.
func First(nodes []*flow.Node, pick func(*flow.Node) bool) *flow.Node {
	for _, n := range nodes {
		if n.Visit(); pick(n) {
			return n
		}
	}
	return nil
}

// Filter returns the nodes that pick picks.
func Filter(nodes []*flow.Node, pick func(*flow.Node) bool) []*flow.Node {
	var picked []*flow.Node
	for _, n := range nodes {
		if n.Visit(); pick(n) {
			picked = append(picked, n)
		}
	}
	return picked
}

// Is returns a function that picks the nodes with one of the operations.
func Is(ops ...flow.Op) func(*flow.Node) bool {
	return func(n *flow.Node) bool { return slices.Contains(ops, n.Op) }
}

// Has returns a function that picks the calls whose model has one of the traits.
func Has(traits models.Traits) func(*flow.Node) bool {
	return func(n *flow.Node) bool { return n.Op == flow.Call && n.Model.Has(traits) }
}

// Above returns the nearest dominator of n in its own task that pick picks, or nil.
func Above(n *flow.Node, pick func(*flow.Node) bool) *flow.Node {
	for d := range n.Dominators() {
		if d.Visit(); d.Task != n.Task {
			break
		}
		if pick(d) {
			return d
		}
	}
	return nil
}

// Below returns the nodes of n's task that only a path through n reaches.
func Below(n *flow.Node) []*flow.Node {
	return slices.SortedFunc(n.Dominated(), flow.ByOrder)
}

// AnyBelow reports whether pick picks one of the nodes below n.
func AnyBelow(n *flow.Node, pick func(*flow.Node) bool) bool {
	for d := range n.Dominated() {
		if pick(d) {
			return true
		}
	}
	return false
}

// Near reports whether n is in the graph's own code, or in a callee that does
// little else than n: a wrapper, for whose effect the caller answers.
func Near(n *flow.Node) bool {
	entered := n.Frame.Entered()
	if entered == nil {
		return true
	}
	if !n.Task.Frame().Own {
		return false
	}
	waits := 0
	for _, m := range entered.During(n.Task) {
		if m.Frame.Entered() == entered && m != n && m != n.Wait {
			if m.Blocks() {
				waits++
			}
			if waits > 1 || Works(m) && (Failure(m) != nil || m.CalleeHas(sketch.Active)) {
				return false
			}
		}
	}
	return true
}

// Landings returns the first nodes after n that paths not through n also reach.
func Landings(n *flow.Node) []*flow.Node {
	var landings []*flow.Node
	for _, inside := range append(Below(n), n) {
		for _, next := range inside.Next {
			if (!n.Dominates(next) || next.ID <= n.ID) && !slices.Contains(landings, next) {
				landings = append(landings, next)
			}
		}
	}
	slices.SortFunc(landings, flow.ByOrder)
	return landings
}

// Bypasses reports whether a path misses an event only by a test of a flag, whose other outcome leads straight to it.
// Such a flag most often says whether the event is due.
func Bypasses(p *flow.Path, event func(*flow.Node) bool) bool {
	return p.Passes(func(n *flow.Node) bool {
		if n.Op != flow.Assume || !isFlag(n.Obj) {
			return false
		}
		other := Sibling(n)
		return other != nil && AnyBelow(other, event)
	})
}

// isFlag reports whether a condition is a boolean variable, or compares a variable count with a constant.
func isFlag(cond *flow.Value) bool {
	if cond.Kind == flow.Compare {
		isCount := func(v *flow.Value) bool { return v.Kind == flow.Choice && v.Class == sketch.Int && !v.Counts() }
		return slices.ContainsFunc(cond.Args, isCount)
	}
	return cond.Class == sketch.Bool && (cond.Kind == flow.Choice || cond.Kind == flow.Content)
}

// ReadsState reports whether n tests memory that other tasks may change.
func ReadsState(n *flow.Node) bool {
	return n.Op == flow.Assume && n.Obj.Class != sketch.Error && n.Obj.DependsOn(func(v *flow.Value) bool {
		if v.Kind == flow.Content {
			return v.Args[0].Kind != flow.Object && v.Sentinel() == ""
		}
		return v.Kind == flow.Result && v.Node.Model.Has(models.Polls|models.Decides)
	})
}

// ReadsOwnState is ReadsState, save that the answer of an interface's method is news from elsewhere.
func ReadsOwnState(n *flow.Node) bool {
	if !ReadsState(n) {
		return false
	}
	answer := n.Obj
	if answer.Kind == flow.Compare {
		answer = answer.Args[0]
	}
	return answer.Kind != flow.Result || answer.Node.Flags&sketch.Invoke == 0
}

// Receiver returns the first argument of a call, or nil.
func Receiver(call *flow.Node) *flow.Value {
	if len(call.Args) == 0 {
		return nil
	}
	return call.Args[0]
}

// InBacklog reports whether n is done for each thing that a range takes from a channel.
func InBacklog(n *flow.Node) bool {
	return Above(n, func(take *flow.Node) bool {
		return take.Op == flow.Recv && take.Flags&sketch.Ranged != 0 && Awaits(take)
	}) != nil
}
