package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// maxCalleeDepth is how far into the package's own functions a value is followed.
const maxCalleeDepth = 3

// A Stay is the life of some values within one call: contexts, or things that fail once a context ends.
type Stay struct {
	Values []*flow.Value
	Start  *flow.Node  // that makes them
	Frame  *flow.Frame // the call that they should not outlive

	// Over picks the events after which it does not matter what becomes of the values. It may be nil.
	Over func(*flow.Node) bool
}

// Outliver returns the first event by which the values, or anything made of them, may still be
// in use once the call has returned. It returns nil only if every use is shown to be over by then.
func (s Stay) Outliver() *flow.Node { return s.outliver(0) }

// Uses returns the events that are given the values, or anything made of them, in order.
func (s Stay) Uses() []*flow.Node {
	_, uses := usageOf(s.Start.Graph()).spread(s.Values)
	return uses
}

func (s Stay) outliver(depth int) *flow.Node {
	made, uses := usageOf(s.Start.Graph()).spread(s.Values)
	return First(uses, func(use *flow.Node) bool { return !s.contains(use, made, depth) && s.returnsAfter(use, nil) })
}

// contains reports whether an event is of a kind that keeps its operands within the call.
func (s Stay) contains(use *flow.Node, made map[*flow.Value]bool, depth int) bool {
	switch use.Op {
	case flow.Derive, flow.Cancel, flow.Test, flow.Wait:
		return true
	case flow.Return:
		return use.Frame != s.Frame && !use.Ends()
	case flow.Store:
		variable := use.Obj.Root()
		return variable.Kind == flow.Object && variable.Frame.Inside(s.Frame)
	case flow.Defer:
		return use.ID > s.Start.ID // an older one runs after whatever is deferred at the start
	case flow.Spawn:
		task := use.Started
		isJoin := func(n *flow.Node) bool { return awaitsExit(n, task) }
		return task.Mode == flow.Goroutine && task.Seen() && use.Task == s.Start.Task && !s.returnsAfter(use, isJoin)
	case flow.Call:
		return isDoneOnReturn(use, made, depth)
	}
	return false
}

// returnsAfter reports whether the call can return after an event, with the stay not over and nothing that stop picks on the way.
func (s Stay) returnsAfter(use *flow.Node, stop func(*flow.Node) bool) bool {
	if s.Over == nil && stop == nil {
		return true
	}
	from := OriginIn(s.Start.Task, use)
	if from == nil || from.ID < s.Start.ID {
		from = s.Start
	}
	returns := func(n *flow.Node) bool {
		return n.Op == flow.Exit || !n.Frame.Inside(s.Frame) || n.Op == flow.Return && n.Frame == s.Frame
	}
	stops := func(n *flow.Node) bool {
		return !returns(n) && (s.Over != nil && s.Over(n) || stop != nil && stop(n))
	}
	return returns(from) || First(Reachable(from, stops), returns) != nil
}

// awaitsExit reports whether n waits for a group that counts a goroutine until its very end.
func awaitsExit(n *flow.Node, task *flow.Task) bool {
	if n.Op != flow.Join {
		return false
	}
	if task.Origin.Obj != nil {
		return task.Origin.Obj == n.Obj
	}
	counts := func(add *flow.Node) bool { return add.Op == flow.Add && add.Obj == n.Obj }
	first := First(task.Nodes, Is(flow.Defer)) // it runs last
	return first != nil && Above(task.Origin, counts) != nil && First(task.Nodes, func(done *flow.Node) bool {
		return done.Op == flow.Subtract && done.Obj == n.Obj && done.Deferred == first
	}) != nil
}

// isDoneOnReturn reports whether a call is known to keep none of the made values, other than in its results.
func isDoneOnReturn(call *flow.Node, made map[*flow.Value]bool, depth int) bool {
	isMade := func(v *flow.Value) bool { return made[v] }
	switch {
	case call.Name == "":
		return false
	case call.Model.Effect == models.Annotate:
		// The engine takes the result for the parent, so it would lose sight of a value that is put in it.
		parent := slices.IndexFunc(call.Args, isContext)
		return parent >= 0 && made[call.Args[parent]]
	case call.Model.Effect != models.None, models.KeepsNothing(call.Name, call.Model), Closes(call):
		return true
	case onlyReadsContext(call):
		return !slices.ContainsFunc(call.Args, func(arg *flow.Value) bool { return made[arg] && arg.Class != sketch.Context })
	case depth == maxCalleeDepth:
		return false
	}
	callee := call.Graph().Package.Callee(call)
	if callee == nil {
		return false
	}
	inside := Stay{Start: callee.Tasks[0].Entry, Frame: callee.Tasks[0].Frame()}
	fixed := len(inside.Frame.Args)
	if call.Flags&sketch.Spread != 0 {
		fixed--
	}
	fixed = min(fixed, len(call.Args))
	for i, arg := range call.Args[:fixed] {
		if made[arg] {
			inside.Values = append(inside.Values, inside.Frame.Args[i])
		}
	}
	return !slices.ContainsFunc(call.Args[fixed:], isMade) && inside.outliver(depth+1) == nil
}

// onlyReadsContext reports whether a callee takes its context only for the values, and has no way to pass on one made of it.
func onlyReadsContext(call *flow.Node) bool {
	mayHoldIt := func(result *flow.Value) bool { return canRefer(result) && result.Class != sketch.Error }
	return call.CalleeHas(sketch.ReadsContext) && !call.CalleeHas(sketch.Active|sketch.KeepsContext) && !slices.ContainsFunc(call.Results, mayHoldIt)
}

// A usage says, for each value of a graph, what is made of it and which events pass it on.
type usage struct {
	products map[*flow.Value][]*flow.Value
	users    map[*flow.Value][]*flow.Node
	known    map[*flow.Value]bool
}

func usageOf(g *flow.Graph) usage {
	type question struct{}
	return flow.Remember(g, question{}, func() usage {
		u := usage{map[*flow.Value][]*flow.Value{}, map[*flow.Value][]*flow.Node{}, map[*flow.Value]bool{}}
		for _, n := range g.Nodes {
			operands := n.Operands()
			if n.Op == flow.Call || n.Op == flow.Spawn && n.Started.Mode == flow.AfterDone {
				operands = append(operands, n.Obj)
			}
			for _, v := range operands {
				if canRefer(v) {
					u.users[v] = append(u.users[v], n)
					u.learn(v)
				}
			}
			if n.Op == flow.Store && n.Obj.Root().Kind == flow.Object {
				u.link(n.Val, n.Obj.Root())
			}
		}
		return u
	})
}

func canRefer(v *flow.Value) bool { return v != nil && !v.Class.Scalar() && v.Kind != flow.Zero }

func (u usage) link(part, product *flow.Value) {
	if canRefer(part) {
		u.products[part] = append(u.products[part], product)
		u.learn(part)
	}
}

func (u usage) learn(v *flow.Value) {
	if !u.known[v] {
		u.known[v] = true
		for _, part := range ingredients(v) {
			u.link(part, v)
		}
	}
}

// ingredients returns the values that v may still refer to.
func ingredients(v *flow.Value) []*flow.Value {
	switch v.Kind {
	case flow.Background, flow.ContextErr, flow.CancelFunc:
		return nil
	case flow.FieldAddr, flow.Field:
		if models.IsPlainField(v.Name) {
			return nil
		}
	case flow.Result, flow.Related:
		return keptInResult(v)
	}
	return v.Args
}

// keptInResult returns the arguments of a call that one of its results may refer to.
func keptInResult(result *flow.Value) []*flow.Value {
	call := result.Node
	isLibrary := call.Model != (models.Model{}) && !call.Model.Has(models.Declared) || models.KeepsNothing(call.Name, call.Model)
	isFinished := call.Model.Has(models.Remote|models.Reads) && !call.Model.Has(models.Bound)
	switch {
	case result.Class == sketch.Error:
		return nil
	case !isLibrary:
		return nil // the call itself is judged, by all that the callee does
	case result.Class == sketch.Slice && !call.Model.Has(models.Quiet):
		return nil // what was read is a copy
	case isFinished:
		return slices.DeleteFunc(slices.Clone(call.Args), isContext)
	}
	return call.Args
}

// spread returns all that is made of some values, themselves included, and the events that pass any of that on, in order.
func (u usage) spread(values []*flow.Value) (made map[*flow.Value]bool, uses []*flow.Node) {
	made = map[*flow.Value]bool{}
	for queue := slices.Clone(values); len(queue) > 0; queue = queue[1:] {
		if v := queue[0]; !made[v] {
			made[v], queue, uses = true, append(queue, u.products[v]...), append(uses, u.users[v]...)
		}
	}
	slices.SortFunc(uses, flow.ByOrder)
	return made, slices.Compact(uses)
}
