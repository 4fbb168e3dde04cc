package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func init() { unported["falsesuccess"] = checkFalseSuccessRule }

// checkFalseSuccessRule reports an expiry that is passed off as success.
func checkFalseSuccessRule(c *checker) {
	for _, expiry := range c.expiries() {
		frame := expiry.Frame.Owner()
		if lifetime.ReturnsError(frame) && expiry.Deferred == nil && len(expiry.Wait.Arms) > 1 && lifetime.Near(expiry) && !absorbs(expiry) {
			v := verdict{c, expiry, frame}
			_ = v.asksWrongContext() || v.claimsSuccess()
		}
		if expiry.Task.Mode == flow.Goroutine {
			c.checkClosedOnExpiry(expiry)
			c.checkSkippedShare(expiry)
		}
		if expiry.Task.Mode == flow.Escaped && expiry.Task.Origin.Model.Has(models.Walks) {
			c.checkSkippedWalk(expiry)
		}
	}
}

// absorbs reports whether the expiry is in a callee that gives results, lies deep, or has a callback whose error it may give.
func absorbs(expiry *flow.Node) bool {
	entered := expiry.Frame.Entered()
	callsBack := func(arg *flow.Value) bool { return arg.Class.Callable() }
	return entered != nil && (len(entered.Results) > 1 || expiry.Frame.Remoteness() > 2 || slices.ContainsFunc(entered.Args, callsBack))
}

// A verdict is what a function that returns an error makes of an expiry.
type verdict struct {
	*checker
	expiry *flow.Node
	frame  *flow.Frame
}

func (v verdict) returnsNil(p *flow.Path) bool {
	if p.Op != flow.Return || p.Frame != v.frame {
		return false
	}
	err := p.Value(p.Args[len(p.Args)-1])
	if truth := p.Truth(err); truth != flow.Maybe {
		return truth == flow.No
	}
	fromGroup := err.Kind == flow.Result && err.Node.Op == flow.Join
	return fromGroup && v.expiry.Loop != nil && !tasksNotice(err.Node)
}

// tasksNotice reports whether the tasks of a group would fail for the same reason.
func tasksNotice(join *flow.Node) bool {
	return slices.ContainsFunc(lifetime.Awaited(join), func(task *flow.Task) bool {
		return task.Origin.Loop == nil && anyOf(lifetime.Nodes(task), func(n *flow.Node) bool { return len(lifetime.Uses(n)) > 0 })
	}) || !join.Obj.Local() && join.Obj.GroupContext() == nil
}

func (v verdict) leaves(p *flow.Path) bool {
	return p.Node == v.expiry.Wait || p.Before.Op == flow.Return && p.Before.Frame == v.frame
}

// claimsSuccess reports a nil error for a job that the end of the caller's context has cut short.
func (v verdict) claimsSuccess() bool {
	ctx := v.expiry.Context()
	if ctx != nil && lifetime.EndsOnlyOnFailure(v.Graph, ctx) {
		return false
	}
	ret := flow.From(v.expiry).Search(v.returnsNil, func(p *flow.Path) bool { return v.leaves(p) || v.accountsFor(p.Node) })
	if ret == nil {
		return false
	}
	err := ret.Value(ret.Args[len(ret.Args)-1])
	source := err.Node
	if kept := ret.Args[len(ret.Args)-1]; kept.Kind == flow.Choice && kept.Before(v.expiry) && v.expiry.Loop != nil && v.canSucceed() {
		source = lifetime.First(v.expiry.Wait.Arms, func(arm *flow.Node) bool { return arm.Op == flow.Recv && kept.MayBe(arm.Val) })
	}
	isEarlier := source != nil && (source.Wait == v.expiry.Wait && source != v.expiry || err.Kind == flow.Result && source.Dominates(v.expiry))
	if isEarlier && v.expiry.Dominates(ret.Node) && v.source.HasResults(ret.Pos()) {
		v.report(ret.Pos(), "when %s, the function returns an earlier error that is nil by now, so its caller takes that for success", v.cause(v.expiry)).
			step(source, "the error comes from here, and was nil").step(v.expiry, "the work is cut short here").
			step(ret.Node, "and no error says so").
			advise("return the context's error, or an error of your own for a timer").about(v.expiry.Pos()).strictIf(v.InTest)
		return true
	}
	forgotten := v.expiry.Loop == nil && v.expiry.Frame == v.frame && anyOf(v.All(flow.Return), func(same *flow.Node) bool {
		// The other cases of the wait leave by the same statement, with an error.
		return same.Pos() == ret.Pos() && same.Frame == v.frame && !v.expiry.Dominates(same) && same.Args[len(same.Args)-1].Kind != flow.Zero
	})
	what := v.unfinished(ret)
	if ctx == nil && !forgotten || what == "" || v.restsOnData(ret.Node) || v.onlyShortensPause(ret.Node) || v.weighs(ret.Node) {
		return false
	}
	found := v.report(ret.Pos(), "when %s, the function returns a nil error %s, so its caller takes that for success", v.cause(v.expiry), what).
		step(v.expiry, "the work is cut short here").step(ret.Node, "and no error says so").about(v.expiry.Pos())
	if ctx == nil {
		found.advise("return an error that says so").strictIf(v.InTest)
		return true
	}
	found.advise("return the context's error").strictIf(v.isMoot(ctx) || v.isNormalEnd(ctx) || v.quitsCommand(ret, ctx) || v.declines(ret))
	return true
}

// quitsCommand reports whether a program's last step, which has no deadline, ends quietly on what must be its user's own signal.
func (v verdict) quitsCommand(ret *flow.Path, ctx *flow.Value) bool {
	exit := ret.Search(lifetime.IsExit, nil)
	return exit != nil && len(v.frame.Func.Results) == 1 && v.endsCommand(exit) && !lifetime.SeenToExpire(v.Graph, ctx)
}

// declines reports whether the function asks the context, outside any loop, and answers with the nil pointer that stands for "nothing".
func (v verdict) declines(ret *flow.Path) bool {
	return !v.expiry.Wait.Blocks() && v.expiry.Loop == nil && v.frame.Func.Results[0] == sketch.Pointer && v.expiry.Dominates(ret.Node)
}

// weighs reports whether the expiry has a return that fails beside the one that does not.
func (v verdict) weighs(ret *flow.Node) bool {
	return v.expiry.Dominates(ret) && lifetime.AnyBelow(v.expiry, func(n *flow.Node) bool {
		return n.Op == flow.Return && n.Frame == v.frame && n != ret && lifetime.Failed(flow.From(n)) && lifetime.RecordsEnd(n)
	})
}

// onlyShortensPause reports whether the return is the same when a pause runs its course.
func (v verdict) onlyShortensPause(ret *flow.Node) bool {
	return lifetime.Pauses(v.expiry.Wait) && v.expiry.Loop == nil && !v.expiry.Dominates(ret)
}

// isNormalEnd reports whether the end of ctx looks like the way in which the function is meant to stop.
func (v verdict) isNormalEnd(ctx *flow.Value) bool {
	boundsOneWait := lifetime.Limit(ctx) != nil && v.expiry.Loop == nil
	stopsItself := anyOf(v.Nodes, func(n *flow.Node) bool {
		return n.Op == flow.Cancel && n.Deferred == nil && lifetime.Cancels(n, ctx)
	})
	// A program whose packages share a test for cancellation that gives no error treats that as a way to finish.
	predicate := v.expiry.Frame.Entered()
	if predicate != nil && !v.expiry.Local() && !v.expiry.Wait.Blocks() && !lifetime.ReturnsError(predicate) && len(v.frame.Func.Results) == 1 {
		return true
	}
	mode := v.expiry.Task.Mode
	inBackground := mode == flow.Goroutine || mode == flow.Escaped && lifetime.FromCaller(ctx) == nil
	return stopsItself || boundsOneWait || inBackground || lifetime.Lifelong(ctx) || mode == flow.Main && lifetime.CallersCheck(v.Graph)
}

// accountsFor reports whether n passes on the expiry, weighs it, or goes on with the job.
func (v verdict) accountsFor(n *flow.Node) bool {
	switch n.Op {
	case flow.Again, flow.Test:
		return true
	case flow.Default:
		return n.Wait.Model.Effect != models.None
	case flow.Return:
		return !n.Frame.Own && slices.ContainsFunc(n.Frame.Args, func(arg *flow.Value) bool { return arg.Class == sketch.Error })
	case flow.Store:
		return lifetime.RecordsEnd(n) && n.Obj.Kind != flow.Object || n.Obj.Kind == flow.FieldAddr && v.expiry.Dominates(n)
	case flow.Call:
		return lifetime.Works(n) && (lifetime.RecordsEnd(n) || n.Deferred == nil && lifetime.Failure(n) != nil)
	}
	if (n.Op == flow.Send || n.Op == flow.Put) && lifetime.RecordsEnd(n) {
		return true
	}
	return n.Wait != nil && n.Op != flow.Join && lifetime.Awaits(n) && n.Deferred == nil
}

// restsOnData reports whether a return depends on a test of what the work has brought, made whether or not time is up.
func (v verdict) restsOnData(ret *flow.Node) bool {
	return lifetime.Above(ret, func(n *flow.Node) bool {
		shared := n.Op == flow.Assume && n.ID > v.expiry.ID && !v.expiry.Dominates(n)
		return shared && n.Holds && n.Frame == v.frame && n.Obj.Kind == flow.Compare && lifetime.ReadsState(n)
	}) != nil
}
