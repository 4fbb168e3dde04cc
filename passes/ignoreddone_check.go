package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// dropsCheck reports a call of a helper that does nothing but look at the context, and whose answer is thrown away.
func (c *checker) dropsCheck(arm *flow.Node) bool {
	call := arm.Frame.Entered()
	if call == nil || call.Flags&sketch.Unused == 0 || len(call.Results) != 1 || arm.Wait.Blocks() || arm.Deferred != nil {
		return false
	}
	if anyOf(arm.Task.Nodes, func(n *flow.Node) bool {
		return n.Frame.Inside(call) && (lifetime.Acts(n) || n.Op == flow.Call && n.Model.Effect == models.None || n.Wait != nil && lifetime.Awaits(n))
	}) {
		return false
	}
	c.report(arm.Site(), "the result of %s is thrown away, so the code goes on after %s", c.callee(arm.Site()), c.cause(arm)).
		step(arm, "cancellation is noticed here").advise("stop if it says that the context has ended").strictIf(c.InTest)
	return true
}

// fallsThrough reports a check of the context after which the work goes ahead either way.
func (c *checker) fallsThrough(arm *flow.Node) bool {
	otherwise := arm.Wait.Arms[len(arm.Wait.Arms)-1]
	if len(arm.Wait.Arms) != 2 || otherwise.Op != flow.Default || arm.Context() == nil || arm.Deferred != nil {
		return false
	}
	if entered := arm.Frame.Entered(); entered != nil && slices.ContainsFunc(entered.Func.Results, isData) {
		return false // the callee may build the answer into its result
	}
	own, stray := arm.Frame.Owner(), c.strayBreak(arm) != nil
	matters := func(n *flow.Node) bool { return n.Op != flow.Return || n.Frame == own }
	refuses := lifetime.AnyBelow(arm, lifetime.RefusesRequest) // after which nothing but leaving will do
	reacts := func(n *flow.Node) bool {
		leaves := n.Frame == own && n.Op == flow.Return || n.Op == flow.Again
		return leaves || lifetime.Acts(n) && !lifetime.RecordsEnd(n) && !refuses && (!stray || n.Op != flow.Call) || n.Op == flow.Wait && n.Blocks()
	}
	if lifetime.AnyBelow(otherwise, matters) || lifetime.AnyBelow(arm, reacts) {
		return false
	}
	rejoins := slices.Equal(lifetime.Landings(arm), lifetime.Landings(otherwise))
	if !rejoins || lifetime.AnyBelow(arm, lifetime.Is(flow.Assume, flow.Test)) {
		return false
	}
	// What a test of Err leads to may be no event, and still change the course of the work.
	isEmpty := len(lifetime.Below(arm)) == 0
	changes := func(n *flow.Node) bool { return changesInput(n) && (!stray || n.Chooses(isOwnBoolean)) }
	onlyExplains := !isEmpty && followsWork(arm) && !refuses
	if isEmpty && arm.Wait.Name != "" || onlyExplains || changes(arm) || lifetime.AnyBelow(arm, changes) {
		return false
	}
	differs := false
	chosenByArm := func(v *flow.Value) bool { return v.ChosenBy(arm) }
	work := flow.From(arm).Search(func(p *flow.Path) bool {
		return (lifetime.Acts(p.Node) || p.Op == flow.Again) && otherwise.Precedes(p.Node) && p.Deferred == nil
	}, func(p *flow.Path) bool {
		differs = differs || (p.Op == flow.Assume || p.Op == flow.Test) && p.Obj.DependsOn(chosenByArm)
		return p.Op == flow.Return && p.Frame == own
	})
	if work == nil || differs {
		return false
	}
	trivial := arm.Loop == nil && len(lifetime.Uses(work.Node)) == 0 && work.Op != flow.Spawn && (work.Frame == own || !work.Frame.Own)
	if trivial && !stray && !lifetime.Works(work.Node) {
		return false
	}
	c.report(arm.Site(), "the check notices when %s, yet the code goes on into the work that it guards", c.cause(arm)).
		step(arm, "cancellation is noticed here").stepAt(work.Site(), "this runs all the same").
		advise("return, or break out of the loop with a label").fix("Break out of the loop", labelBreak(c.source, arm)).
		strictIf(c.InTest || lifetime.Lifelong(arm.Context()) && !stray)
	return true
}

// proceedsUnanswered reports a Done case that leaves on a deadline, but on a cancellation goes on to use a reply that never came.
func (c *checker) proceedsUnanswered(arm *flow.Node) bool {
	reply := lifetime.First(arm.Wait.Arms, func(other *flow.Node) bool { return other.Op == flow.Recv && other.Flags&sketch.Unused == 0 })
	tests := lifetime.Filter(lifetime.Below(arm), lifetime.Is(flow.Test))
	if reply == nil || len(tests) != 1 || tests[0].Val.Sentinel() != models.DeadlineExceeded || !arm.Frame.Own || lifetime.OnBackground(arm.Context()) {
		return false
	}
	hasDefault := func(v *flow.Value) bool { return v.MayBe(reply.Val) && v.Solid() != reply.Val }
	isReply := func(v *flow.Value) bool { return v != nil && v.DependsOn(reply.Val.MayBe) && !v.DependsOn(hasDefault) }
	use := flow.From(arm).Search(func(p *flow.Path) bool {
		return !arm.Dominates(p.Node) && (isReply(p.Obj) || slices.ContainsFunc(p.Operands(), isReply))
	}, func(p *flow.Path) bool {
		return p.Op == flow.Again || p.Blocks() || arm.Dominates(p.Node) && lifetime.Acts(p.Node)
	})
	if use == nil || !mayReturn(arm) || testsPresence(use.Node, reply.Val) || use.Passes(func(n *flow.Node) bool { return n.Op == flow.Assume && n.Holds && arm.Dominates(n) }) {
		return false
	}
	c.report(arm.Pos(), "this case leaves only on a deadline, so when %s is cancelled the code goes on with a reply that never came", c.contextName(arm.Context())).
		step(tests[0], "a cancellation is not this error").step(use.Node, "and this counts on the reply").
		advise("return whatever the context's error is").strictIf(c.isMoot(arm.Context()))
	return true
}

// testsPresence reports whether n asks if v is nil or empty.
func testsPresence(n *flow.Node, v *flow.Value) bool {
	isLength := func(w *flow.Value) bool { return w.Kind == flow.Len }
	return n.Op == flow.Assume && (n.Obj.MayBe(v) || n.Obj.DependsOn(isLength))
}

func isData(result sketch.Class) bool { return result != sketch.Error && result != sketch.Bool }

// changesInput reports whether a path through n goes on with another context, flag, duration or the like.
func changesInput(n *flow.Node) bool {
	return n.Op == flow.Store && n.Val.Class == sketch.Context || n.Chooses(func(v *flow.Value) bool {
		return isOwnBoolean(v) || v.Class != sketch.Int && v.Class != sketch.Bool && v.Class != sketch.Error
	})
}

// isOwnBoolean reports whether v is a boolean of the function's own, and not a callee's answer.
func isOwnBoolean(v *flow.Value) bool { return v.Class == sketch.Bool && v.Frame.Own }

// followsWork reports whether a check comes after the work of its function or pass, and so may only explain how that went.
func followsWork(check *flow.Node) bool {
	for d := range check.Dominators() {
		if d.Op == flow.Head && d.Loop == check.Loop || d.Op == flow.Entry {
			break
		}
		if lifetime.Works(d) || d.Blocks() && check.Loop == nil || d.Context() == check.Context() {
			return true
		}
	}
	return false
}
