package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/lifetime"
	"github.com/cancellint/cancellint/internal/models"
	"github.com/cancellint/cancellint/internal/sketch"
)

// ignoredDone reports cancellation that is noticed, with nothing following from it.
func ignoredDone(c *checker) {
	for _, call := range c.All(flow.Call) {
		asks := call.Model.Effect == models.Done || call.Model.Effect == models.Err
		if asks && call.Flags&sketch.Unused != 0 && call.Frame.Own {
			c.reportThrownAway(call)
		}
	}
	for _, arm := range c.All(flow.Recv) {
		if len(arm.Wait.Arms) < 2 || !arm.Task.Frame().Own && arm.Obj.Kind != flow.Channel {
			continue
		}
		if arm.Context() == nil {
			_ = arm.Loop != nil && arm.Flags&sketch.Unused != 0 && c.spins(arm)
			continue
		}
		if !lifetime.Expires(arm) || !lifetime.Near(arm) {
			continue
		}
		_ = c.proceedsUnpermitted(arm) || c.spins(arm) || c.proceedsUnpaced(arm) || c.fallsThrough(arm)
	}
}

func (c *checker) reportThrownAway(call *flow.Node) {
	name := c.subject(call, "the context")
	if call.Model.Effect == models.Err {
		c.report(call.Pos(), "the result of %s.Err is thrown away, so the code goes on after %s has ended", name, name).
			advise("return the error if it is not nil").strictIf(c.InTest)
		return
	}
	found := c.report(call.Pos(), "%s.Done only returns a channel: this call neither waits for %s nor cancels it", name, name).
		advise("receive from the channel to wait, or call the cancel function to cancel").strictIf(c.InTest && call.Deferred == nil)
	if ctx := call.Args[0]; ctx.Kind == flow.Derived {
		found.about(ctx.Node.Site())
	}
}

// proceedsUnpermitted reports a wait for a permit that is cancelled, and a permit that is given back all the same.
func (c *checker) proceedsUnpermitted(arm *flow.Node) bool {
	for _, claim := range c.claims() {
		if claim.Wait != arm.Wait || !claim.Limits() {
			continue
		}
		carriers := claim.Carriers()
		gives := func(n *flow.Node) bool {
			handedOver := func(t *flow.Task) bool { return lifetime.HandsOver(n, t) }
			return claim.GivenBack(n) || slices.ContainsFunc(carriers, handedOver)
		}
		retakes := func(p *flow.Path) bool { return p.Node == arm.Wait || claim.Retaken(p.Node) }
		unpermitted := flow.From(arm).Search(at(gives), retakes)
		if unpermitted == nil || !lifetime.Near(unpermitted.Node) || !flow.Own(arm, unpermitted.Node) {
			continue
		}
		if unpermitted.Passes(func(n *flow.Node) bool { return lifetime.ReadsState(n) && !claim.Precedes(n) }) {
			continue
		}
		c.report(arm.Site(), "when %s first, the code goes on without %s, and gives it back all the same", c.cause(arm), c.claimed(claim)).
			step(arm, "the wait can end here, with nothing taken").stepAt(unpermitted.Site(), "this counts on having it").
			advise("stop if the wait fails").strictIf(c.isMoot(arm.Context())).
			fix("Break out of the loop", c.labelBreak(arm))
		return true
	}
	return false
}

// proceedsUnpaced reports a cancellable pause whose error is dropped or only logged.
func (c *checker) proceedsUnpaced(arm *flow.Node) bool {
	wait := arm.Wait
	pause := lifetime.First(wait.Arms, func(other *flow.Node) bool { return other.Op == flow.Pace || other.Timed() })
	if pause == nil || arm.Context() == nil || anyOf(wait.Arms, lifetime.Awaits) || !arm.Task.Frame().Own {
		return false
	}
	entered := arm.Frame.Entered()
	if entered == nil && pause.Op != flow.Pace || arm.Deferred != nil {
		return false
	}
	loopsInCallee := entered != nil && arm.Loop != nil && arm.Loop.Head.Frame.Inside(entered)
	polls := loopsInCallee && !anyOf(arm.Loop.Nodes(), lifetime.Is(flow.Lock))
	if entered != nil && !dropsVerdict(entered) || polls || c.passesOnError(arm) {
		return false
	}
	work := flow.From(arm).Search(func(p *flow.Path) bool {
		outside := entered == nil || !p.Frame.Inside(entered)
		windsUp := p.Op == flow.Cancel || p.Op == flow.Close || p.Op == flow.Release || p.Op == flow.Subtract
		if !outside || windsUp || p.Deferred != nil {
			return false
		}
		return lifetime.Acts(p.Node) || p.Model.Has(models.Writes) || p.Node == wait
	}, func(p *flow.Path) bool {
		returns := p.Op == flow.Return && p.Frame == arm.Frame.Owner()
		checksAgain := p.Wait != nil && p.Wait != wait && p.Context() != nil
		return returns || checksAgain
	})
	if work == nil || work.Node == wait && pause.Op != flow.Pace || !sameCourse(arm, pause, work.Node) {
		return false
	}
	c.report(arm.Site(), "the result of %s is not acted on, so once %s the code goes on without having waited", c.callee(arm.Site()), c.cause(arm)).
		step(arm, "the wait can end early here").stepAt(work.Site(), "this runs as if it had not").
		advise("stop if the wait fails").strictIf(c.isMoot(arm.Context()) || failsAnyway(work, arm.Context()))
	return true
}

// dropsVerdict reports whether a call's only result is an error, which may be just logged, or a verdict that nothing reads.
func dropsVerdict(call *flow.Frame) bool {
	return len(call.Results) == 1 && (returnsError(call) || call.Flags&sketch.Unused != 0)
}

// failsAnyway reports whether the work, once its arguments are ready, is a call under the context that has ended.
func failsAnyway(work *flow.Path, ctx *flow.Value) bool {
	if pause := work.Last(at(lifetime.Is(flow.Recv))); pause.Loop != nil && !pause.Loop.Contains(work.Node) {
		return true // the pause was for the next pass, and there is none
	}
	heeds := func(p *flow.Path) bool {
		if lifetime.Watches(p.Node, ctx) {
			return true
		}
		return p.Op == flow.Call && p.CalleeHas(sketch.Active) && len(lifetime.Given(p.Node)) > 0
	}
	prepares := func(p *flow.Path) bool {
		idle := !lifetime.Acts(p.Node) && p.Op != flow.Again
		computes := p.Op == flow.Call && len(p.Results) == 1 && lifetime.Failure(p.Node) == nil && p.Flags&sketch.Unused == 0
		return idle || computes
	}
	doesOther := func(p *flow.Path) bool { return !heeds(p) && !prepares(p) }
	return heeds(work) || prepares(work) && work.Search(heeds, doesOther) != nil
}

// passesOnError reports whether the error of a wait is returned or kept by the function that made it.
func (c *checker) passesOnError(arm *flow.Node) bool {
	isWaitError := func(err *flow.Value) bool {
		if err.Kind == flow.ContextErr && arm.Dominates(err.Node) {
			return true
		}
		return err.Class == sketch.Error && err.ChosenBy(arm) && arm.Frame.Entered() != nil
	}
	holdsError := func(v *flow.Value) bool { return v != nil && v.DependsOn(isWaitError) }
	return anyOf(arm.Task.Nodes, func(n *flow.Node) bool {
		returns := n.Op == flow.Return && n.Frame == arm.Frame.Owner()
		keeps := n.Op == flow.Store && !n.Private() || n.Op == flow.Send || n.Op == flow.Put
		return (returns || keeps) && slices.ContainsFunc(n.Operands(), holdsError)
	})
}

// sameCourse reports whether work is also the first thing that happens when the wait runs its course.
func sameCourse(arm, pause, work *flow.Node) bool {
	acts := func(p *flow.Path) bool { return lifetime.Acts(p.Node) && p.Frame.Own }
	return !arm.Dominates(work) && flow.From(pause).Reach(work, acts) != nil
}

// fallsThrough reports a check of the context after which the work goes ahead either way.
func (c *checker) fallsThrough(arm *flow.Node) bool {
	otherwise := arm.Wait.Arms[len(arm.Wait.Arms)-1]
	if len(arm.Wait.Arms) != 2 || otherwise.Op != flow.Default || arm.Context() == nil || arm.Deferred != nil {
		return false
	}
	own := arm.Frame.Owner()
	matters := func(n *flow.Node) bool { return n.Op != flow.Return || n.Frame == own }
	reacts := func(n *flow.Node) bool {
		leaves := n.Frame == own && n.Op == flow.Return || n.Op == flow.Again
		return leaves || lifetime.Acts(n) && !recordsEnd(n) || n.Op == flow.Wait && n.Blocks()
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
	if isEmpty && arm.Wait.Name != "" || !isEmpty && followsWork(arm) || anyOf(append(lifetime.Below(arm), arm), changesInput) {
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
	trivial := arm.Loop == nil && len(lifetime.Uses(work.Node)) == 0 && work.Op != flow.Spawn
	if trivial && c.strayBreak(arm) == nil && !lifetime.Works(work.Node) {
		return false
	}
	c.report(arm.Site(), "the check notices when %s, yet the code goes on into the work that it guards", c.cause(arm)).
		step(arm, "cancellation is noticed here").stepAt(work.Site(), "this runs all the same").
		advise("return, or break out of the loop with a label").fix("Break out of the loop", c.labelBreak(arm)).strictIf(c.InTest)
	return true
}

// changesInput reports whether a path through n goes on with another context, flag, duration or the like.
func changesInput(n *flow.Node) bool {
	return n.Op == flow.Store && n.Val.Class == sketch.Context || n.Chooses(func(v *flow.Value) bool {
		isFlag := v.Class == sketch.Bool && v.Frame.Own // and not a callee's answer
		return isFlag || v.Class != sketch.Int && v.Class != sketch.Bool && v.Class != sketch.Error
	})
}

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

// recordsEnd reports whether n only writes down or passes on the error of a context.
func recordsEnd(n *flow.Node) bool {
	isEnd := func(v *flow.Value) bool { return v.Kind == flow.ContextErr }
	holdsEnd := func(v *flow.Value) bool { return v != nil && v.DependsOn(isEnd) }
	return slices.ContainsFunc(n.Operands(), holdsEnd)
}
