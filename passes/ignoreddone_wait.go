package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// proceedsUnpermitted reports a wait for a permit that is cancelled, and a permit that is given back all the same.
func (c *checker) proceedsUnpermitted(arm *flow.Node) bool {
	for _, claim := range c.claims() {
		if claim.Wait != arm.Wait || !claim.Limits() || testsEnd(arm) {
			continue
		}
		carriers := claim.Carriers()
		gives := func(n *flow.Node) bool {
			handedOver := func(t *flow.Task) bool { return lifetime.HandsOver(n, t) }
			return claim.GivenBack(n) || slices.ContainsFunc(carriers, handedOver)
		}
		retakes := func(p *flow.Path) bool { return p.Node == arm.Wait || claim.Retaken(p.Node) }
		unpermitted := flow.From(arm).Search(func(p *flow.Path) bool { return gives(p.Node) && !isOwedByEarlierPass(p) }, retakes)
		if unpermitted == nil || !lifetime.Near(unpermitted.Node) || !flow.Own(arm, unpermitted.Node) {
			continue
		}
		if arm.Loop != nil && !arm.Loop.Contains(unpermitted.Node) && unpermitted.Deferred == nil && arm.Loop.Head.Frame.Own {
			continue // it has left the loop
		}
		if unpermitted.Passes(func(n *flow.Node) bool { return lifetime.ReadsState(n) && !claim.Precedes(n) || examinesResult(n, arm) }) {
			continue
		}
		c.report(arm.Site(), "when %s first, the code goes on without %s, and gives it back all the same", c.cause(arm), c.claimed(claim)).
			step(arm, "the wait can end here, with nothing taken").stepAt(unpermitted.Site(), "this counts on having it").
			advise("stop if the wait fails").strictIf(c.isMoot(arm.Context())).
			fix("Break out of the loop", labelBreak(c.source, arm))
		return true
	}
	return false
}

// isOwedByEarlierPass reports whether a path has reached a call that a loop defers, but not by way of the defer statement.
func isOwedByEarlierPass(p *flow.Path) bool {
	return p.Deferred != nil && p.Deferred.Loop != nil && p.Last(nodeIn(p.Deferred)) == nil
}

// examinesResult reports whether n tests the data that the callee with the arm has given, which may be a mark of failure.
func examinesResult(n, arm *flow.Node) bool {
	call := arm.Frame.Entered()
	return n.Op == flow.Assume && n.Frame.Own && call != nil && len(call.Results) == 1 && isData(call.Func.Results[0]) && n.Obj.DependsOn(call.Results[0].MayBe)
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
	if entered != nil && (!dropsVerdict(entered) || succeedsOnExpiry(arm, entered)) || polls || passesOnError(arm) || mayReturn(arm) {
		return false
	}
	work := flow.From(arm).Search(func(p *flow.Path) bool {
		outside := entered == nil || !p.Frame.Inside(entered)
		windsUp := p.Op == flow.Cancel || p.Op == flow.Close || p.Op == flow.Release || p.Op == flow.Subtract
		if counts := p.Op == flow.Count && arm.Dominates(p.Node); !outside || windsUp || counts || p.Deferred != nil {
			return false
		}
		return lifetime.Acts(p.Node) && !lifetime.ComputesDelay(p.Node) || p.Model.Has(models.Writes) || p.Node == wait
	}, func(p *flow.Path) bool {
		returns := p.Op == flow.Return && p.Frame == arm.Frame.Owner()
		checksAgain := p.Wait != nil && p.Wait != wait && p.Context() != nil
		return returns || checksAgain
	})
	if work == nil || work.Node == wait && pause.Op != flow.Pace || !sameCourse(arm, pause, work.Node) {
		return false
	}
	c.reportUnwaited(arm, work).strictIf(pause.Op != flow.Pace && lifetime.Lifelong(arm.Context()) || failsAnyway(work, arm.Context()))
	return true
}

// proceedsUnready reports a helper that waits for a signal or the context, says which came, and is not listened to.
func (c *checker) proceedsUnready(arm *flow.Node) bool {
	call := arm.Frame.Entered()
	if call == nil || len(call.Results) != 1 || arm.Deferred != nil || len(arm.Wait.Arms) != 2 || !c.source.IsStatement(call.Call) {
		return false
	}
	signal := lifetime.First(arm.Wait.Arms, func(other *flow.Node) bool { return other.Op == flow.Recv && lifetime.Awaits(other) })
	if signal == nil || signal.Flags&sketch.Unused == 0 || anyOf(arm.Task.Nodes, func(n *flow.Node) bool { return lifetime.Acts(n) && n.Precedes(arm) }) {
		return false // after a request to stop, the wait is only for a tidy end
	}
	work := flow.From(arm).Search(func(p *flow.Path) bool {
		return p.Frame.Own && lifetime.Works(p.Node) && !lifetime.Closes(p.Node) && p.Deferred == nil
	},
		func(p *flow.Path) bool {
			return p.Context() != nil || p.Op == flow.Default || lifetime.ReadsState(p.Node)
		})
	if work == nil || failsAnyway(work, arm.Context()) {
		return false
	}
	c.reportUnwaited(arm, work).strictIf(lifetime.Lifelong(arm.Context()) || lifetime.Limit(arm.Context()) != nil) // a limit of its own may be a grace period
	return true
}

func (c *checker) reportUnwaited(arm *flow.Node, work *flow.Path) *draft {
	return c.report(arm.Site(), "the result of %s is not acted on, so once %s the code goes on without having waited", c.callee(arm.Site()), c.cause(arm)).
		step(arm, "the wait can end early here").stepAt(work.Site(), "this runs as if it had not").
		advise("stop if the wait fails").strictIf(c.isMoot(arm.Context()))
}

// testsEnd reports whether the code asks which way the context has ended, and so has thought about it.
func testsEnd(arm *flow.Node) bool { return lifetime.AnyBelow(arm, lifetime.Is(flow.Test)) }

// mayReturn reports whether the function has a return that only the arm leads to.
func mayReturn(arm *flow.Node) bool {
	return lifetime.AnyBelow(arm, func(n *flow.Node) bool { return n.Op == flow.Return && n.Frame == arm.Frame.Owner() })
}

// dropsVerdict reports whether a call's only result is an error, which may be just logged, or a verdict that nothing reads.
func dropsVerdict(call *flow.Frame) bool {
	return len(call.Results) == 1 && (lifetime.ReturnsError(call) || call.Flags&sketch.Unused != 0)
}

// succeedsOnExpiry reports whether a callee gives a nil error for the arm, so that its caller has nothing to act on.
func succeedsOnExpiry(arm *flow.Node, call *flow.Frame) bool {
	ret := flow.From(arm).Search(func(p *flow.Path) bool { return p.Op == flow.Return && p.Frame == call }, nil)
	return ret != nil && lifetime.ReturnsError(call) && ret.Truth(ret.Value(ret.Args[0])) == flow.No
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
func passesOnError(arm *flow.Node) bool {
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
