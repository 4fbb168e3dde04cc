package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// isHarmless reports whether a context that the path loses costs nothing.
func (d derivation) isHarmless(lost *flow.Path) bool {
	uses := func(n *flow.Node) bool { return lifetime.MayWatch(n, d.Obj) }
	idle := !d.costly(lost) && !d.Model.Has(models.Timed) && lost.Node != d.Node && (!lost.Passes(uses) || d.discarded())
	return idle || d.expiresSoon() && lost.Node != d.Node || lost.Passes(guardsContract) || d.endsCommand(lost) || d.pilesUpBriefly(lost) || d.isPlaceholder(lost) || d.outlivesNothing(lost)
}

// pilesUpBriefly reports whether a loop that asks for more before each pass makes contexts that hold only a timer.
func (d derivation) pilesUpBriefly(lost *flow.Path) bool {
	if lost.Node != d.Node || d.costly(lost) || !d.Model.Has(models.Timed) {
		return false
	}
	return anyOf(d.Loop.Exits(), func(exit *flow.Node) bool {
		test := lifetime.Sibling(exit)
		return exit.Op == flow.Assume && exit.Obj.Kind != flow.Found && exit.Obj.Class == sketch.Bool && test.Dominates(d.Node)
	})
}

// isMeantToLast reports whether the code chooses to let the context outlive the function: it defers a cancel
// for failure alone, has already told go vet so, or drops a callee's way to undo what it has set up.
func (d derivation) isMeantToLast(lost *flow.Path) bool {
	cancels := func(n *flow.Node) bool { return lifetime.Cancels(n, d.Obj) }
	sparesSuccess := lost.Passes(func(n *flow.Node) bool {
		succeeded := n.Op == flow.Assume && !n.Holds && n.Obj.Class == sketch.Error
		return succeeded && n.Deferred != nil && n.Obj.Kind == flow.Result && lifetime.Watches(n.Obj.Node, d.Obj) &&
			lifetime.AnyBelow(lifetime.Sibling(n), cancels)
	})
	entered := d.Frame.Entered()
	dropsUndo := entered != nil && entered.Flags&sketch.Unused != 0 && entered.Returns(sketch.Function) && !entered.Gives(d.Obj)
	dismissed := anyOf(d.All(flow.Cancel), cancels) && d.source.IsDismissed(d.Site())
	return sparesSuccess || dropsUndo || dismissed || d.source.SilencesVet(d.Site())
}

// outlivesNothing reports whether the loss is free: the parent ends as the handler
// returns, or the context has no parent or timer and the work under it is over.
func (d derivation) outlivesNothing(lost *flow.Path) bool {
	parent := d.Obj.Args[0]
	if parent.Kind == flow.Field && models.Of(parent.Name).Has(models.EndsWithCall) {
		return lost.Op == flow.Exit
	}
	if lifetime.CanEnd(parent) || d.Model.Has(models.Timed|models.Signals) {
		return false
	}
	i := slices.IndexFunc(d.Tasks, d.runsUnder)
	if i < 0 {
		return anyOf(d.Task.Nodes, d.handsOn) // the path fails before the owner that was to use it is made
	}
	work := d.Tasks[i]
	if joined := lost.Passes(func(n *flow.Node) bool { return lifetime.Joins(n, work) && n.Loop == nil }); !joined {
		return false
	}
	repeats := anyOf(work.Nodes, func(n *flow.Node) bool { return n.Loop != nil }) || work.Origin.Loop != nil
	return !repeats && !slices.ContainsFunc(d.Tasks[i+1:], d.runsUnder)
}

// restsOnState reports whether the loss rests on what the search cannot tie to the context:
// a flag that a loop keeps, the state that a callee or a deferred function tests, or a list that would have to be empty.
func (d derivation) restsOnState(lost *flow.Path) bool {
	settles := func(n *flow.Node) bool { return lifetime.Cancels(n, d.Obj) || d.handsOn(n) }
	duplicate := d.isDuplicate(lost)
	return lost.Passes(func(n *flow.Node) bool {
		if n.Op != flow.Head {
			ofReply := func(v *flow.Value) bool { return v.Kind == flow.Result && v.Node.Model.Has(models.Remote) }
			lacksPart := n.Op == flow.Assume && !n.Holds && n.Obj.Class == sketch.Pointer && !n.Frame.Own
			return (!n.Frame.Own || n.Deferred != nil) && (lifetime.ReadsState(n) || lacksPart) && !n.Obj.DependsOn(ofReply) && !duplicate && lifetime.AnyBelow(lifetime.Sibling(n), settles)
		}
		inEveryPass := func(m *flow.Node) bool { return settles(m) && len(n.Loop.Agains) > 0 && m.Dominates(n.Loop.Agains[0]) }
		return n.Loop.Counted && !n.Loop.Contains(d.Node) && anyOf(n.Loop.Nodes(), inEveryPass) ||
			lifetime.Bypasses(lost, func(m *flow.Node) bool { return lifetime.Cancels(m, d.Obj) })
	})
}

// isPlaceholder reports whether the path replaces, unused, a context that holds on to nothing.
func (d derivation) isPlaceholder(lost *flow.Path) bool {
	replaces := func(n *flow.Node) bool { return n.Op == flow.Derive && n != d.Node && !lifetime.Descends(n.Obj, d.Obj) }
	replaced := lost.Last(at(replaces))
	return replaced != nil && !d.costly(lost) && !d.Model.Has(models.Timed) &&
		!replaced.Passes(func(n *flow.Node) bool { return lifetime.MayWatch(n, d.Obj) })
}

// settledElsewhere reports whether the function closes or hands on the owner of the cancel function on some other path.
func (d derivation) settledElsewhere() bool {
	return anyOf(d.Task.Nodes, func(n *flow.Node) bool {
		closes := n.Op == flow.Cancel && n.Obj.MayBe(d.cancel) && n.Frame.Entered() != d.Frame.Entered() && n.Loop == nil
		mayHandOn := n.Frame.Own && n.Op != flow.Call && n.Op != flow.Spawn
		return n.ID > d.ID && (mayHandOn && d.handsOn(n) || closes)
	})
}

// costly reports whether the live context holds on to more than a timer: a place in its parent, or a task.
func (d derivation) costly(lost *flow.Path) bool {
	return lifetime.CanEnd(d.Obj.Args[0]) || d.Model.Has(models.Signals) || d.leavesWork(lost)
}

// leavesWork reports whether the path starts a goroutine that runs until the context ends, or a loop that would.
func (d derivation) leavesWork(lost *flow.Path) bool {
	starts := func(n *flow.Node) bool { return d.runsUnder(n.Started) }
	return lost.Passes(func(n *flow.Node) bool {
		return starts(n) || n.Op == flow.Head && n.Loop.Counted && anyOf(n.Loop.Nodes(), starts)
	})
}

// isDuplicate reports whether the path finds the owner's place in a registry taken, and would otherwise have put it there.
func (d derivation) isDuplicate(lost *flow.Path) bool {
	registers := func(n *flow.Node) bool { return n.Op == flow.Put && d.handsOn(n) }
	return lost.Passes(func(n *flow.Node) bool {
		return n.Op == flow.Assume && n.Holds && n.Obj.Kind == flow.Found && lifetime.AnyBelow(lifetime.Sibling(n), registers)
	})
}

// guardsContract reports whether n finds that a call has given neither a result nor an error, as no sound callee does.
func guardsContract(n *flow.Node) bool {
	if n.Op != flow.Assume || n.Holds || n.Obj.Kind != flow.Result || n.Obj.Class != sketch.Pointer || !n.Obj.Node.Model.Has(models.Remote) {
		return false
	}
	failure := lifetime.Failure(n.Obj.Node)
	return failure != nil && flow.From(n).Truth(failure) == flow.No
}
