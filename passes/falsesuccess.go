package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/lifetime"
	"github.com/cancellint/cancellint/internal/models"
	"github.com/cancellint/cancellint/internal/sketch"
)

// falseSuccess reports an expiry that is passed off as success.
func falseSuccess(c *checker) {
	for _, expiry := range c.expiries() {
		frame := expiry.Frame.Owner()
		if returnsError(frame) && expiry.Deferred == nil && lifetime.Near(expiry) && !absorbs(expiry) {
			v := verdict{c, expiry, frame}
			_ = v.asksWrongContext() || v.claimsSuccess()
		}
		if expiry.Task.Mode == flow.Goroutine {
			c.checkClosedOnExpiry(expiry)
		}
	}
}

func returnsError(f *flow.Frame) bool {
	results := f.Func.Results
	return len(results) > 0 && results[len(results)-1] == sketch.Error
}

// absorbs reports whether the expiry is in a callee with an error of its own to give, or that gives results.
func absorbs(expiry *flow.Node) bool {
	entered := expiry.Frame.Entered()
	return entered != nil && (len(entered.Results) > 1 || expiry.Frame.Remoteness() > 2)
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
	return fromGroup && v.expiry.Loop != nil && !v.tasksNotice(err.Node)
}

// tasksNotice reports whether the tasks of a group would fail for the same reason.
func (v verdict) tasksNotice(join *flow.Node) bool {
	return slices.ContainsFunc(lifetime.Awaited(join), func(task *flow.Task) bool {
		return task.Origin.Loop == nil && anyOf(lifetime.Nodes(task), func(n *flow.Node) bool { return len(lifetime.Uses(n)) > 0 })
	}) || !join.Obj.Local() && join.Obj.GroupContext() == nil
}

func (v verdict) leaves(p *flow.Path) bool {
	return p.Node == v.expiry.Wait || p.Before.Op == flow.Return && p.Before.Frame == v.frame
}

// asksWrongContext reports the return of Err from a context other than the one that ended.
func (v verdict) asksWrongContext() bool {
	ended := v.expiry.Context()
	for _, poll := range v.expiry.Following() {
		asked := poll.Context()
		if asked == nil || poll.Noticed() || poll.Wait.Model.Effect != models.Err || poll.Frame != v.frame {
			continue
		}
		if !v.isDistinct(asked, ended) {
			continue
		}
		// If what was waited for leads to the same return, nil is the answer for both.
		shared := anyOf(v.expiry.Wait.Arms, func(arm *flow.Node) bool { return lifetime.Awaits(arm) && arm.Precedes(poll) })
		live := flow.From(v.expiry).Reach(poll.Wait.Arms[1], func(p *flow.Path) bool { return v.leaves(p) || p.Op == flow.Again })
		if shared && ended == nil || live == nil || !returnsErr(poll) || live.Search(v.returnsNil, v.leaves) == nil {
			continue
		}
		name := v.subject(poll, "the context")
		v.report(poll.Pos(), "when %s, %s may still be live, so its Err is nil and the function reports success", v.cause(v.expiry), name).
			step(v.expiry, "this is what ended").step(poll, "but this is asked why").
			advise("return the error of the context that ended, or an error of your own for a timer").strictIf(v.InTest)
		return true
	}
	return false
}

// returnsErr reports whether the error of a poll is what its function returns.
func returnsErr(poll *flow.Node) bool {
	fromPoll := func(err *flow.Value) bool { return err.Node == poll }
	return anyOf(poll.Graph().All(flow.Return), func(ret *flow.Node) bool {
		return ret.Frame == poll.Frame && slices.ContainsFunc(ret.Args[len(ret.Args)-1].Alts(), fromPoll)
	})
}

// isDistinct reports whether asked can be live when ended, or a timer if that is nil, has expired.
func (v verdict) isDistinct(asked, ended *flow.Value) bool {
	if ended == nil {
		return true
	}
	if lifetime.Descends(asked, ended) {
		return false
	}
	watchesAsked := func(arm *flow.Node) bool { return arm.Context() == asked }
	return outlasts(asked, ended) || !lifetime.Descends(ended, asked) && anyOf(v.expiry.Wait.Arms, watchesAsked)
}

// claimsSuccess reports a nil error for a job that the end of the caller's context has cut short.
func (v verdict) claimsSuccess() bool {
	ctx := v.expiry.Context()
	ret := flow.From(v.expiry).Search(v.returnsNil, func(p *flow.Path) bool { return v.leaves(p) || v.accountsFor(p.Node) })
	if ret == nil {
		return false
	}
	err := ret.Value(ret.Args[len(ret.Args)-1])
	isEarlier := err.Kind == flow.Result && err.Node.Dominates(v.expiry)
	if isEarlier && v.expiry.Dominates(ret.Node) && v.source.HasResults(ret.Pos()) {
		v.report(ret.Pos(), "when %s, the function returns an earlier error that is nil by now, so its caller takes that for success", v.cause(v.expiry)).
			step(err.Node, "the error comes from here, and was nil").step(v.expiry, "the work is cut short here").
			step(ret.Node, "and no error says so").
			advise("return the context's error, or an error of your own for a timer").about(v.expiry.Pos()).strictIf(v.InTest)
		return true
	}
	if ctx == nil {
		return false
	}
	what := v.unfinished(ret)
	if what == "" || v.restsOnData(ret.Node) {
		return false
	}
	boundsOneWait := lifetime.Limit(ctx) != nil && v.expiry.Loop == nil
	stopsItself := anyOf(v.Nodes, func(n *flow.Node) bool {
		return n.Op == flow.Cancel && n.Deferred == nil && lifetime.Cancels(n, ctx)
	})
	mode := v.expiry.Task.Mode
	inBackground := mode == flow.Goroutine || mode == flow.Escaped && lifetime.FromCaller(ctx) == nil
	v.report(ret.Pos(), "when %s, the function returns a nil error %s, so its caller takes that for success", v.cause(v.expiry), what).
		step(v.expiry, "the work is cut short here").step(ret.Node, "and no error says so").
		advise("return the context's error").about(v.expiry.Pos()).
		strictIf(v.isMoot(ctx) || stopsItself || boundsOneWait || inBackground)
	return true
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
		return recordsEnd(n) && n.Obj.Kind != flow.Object || n.Obj.Kind == flow.FieldAddr && v.expiry.Dominates(n)
	case flow.Call:
		return lifetime.Works(n) && (recordsEnd(n) || n.Deferred == nil && lifetime.Failure(n) != nil)
	}
	if (n.Op == flow.Send || n.Op == flow.Put) && recordsEnd(n) {
		return true
	}
	return n.Wait != nil && n.Op != flow.Join && lifetime.Awaits(n) && n.Deferred == nil
}

// canSucceed reports whether the function has a way to return nil other than the expiry.
func (v verdict) canSucceed() bool {
	return anyOf(v.All(flow.Return), func(ret *flow.Node) bool {
		return ret.Frame == v.frame && !v.expiry.Dominates(ret) && !failed(flow.From(ret))
	})
}

// hasEnd reports whether a loop works through finite input: each pass tests whether there is more.
func hasEnd(loop *flow.Loop) bool {
	return loop.Counted && anyOf(loop.Nodes(), func(test *flow.Node) bool {
		if test.Op != flow.Assume || anyOf(loop.Agains, func(again *flow.Node) bool { return !test.Dominates(again) }) {
			return false
		}
		return test.Obj.Kind == flow.More || test.Obj.DependsOn((*flow.Value).Counts)
	})
}

// restsOnData reports whether a return depends on a test of what the work has brought, made whether or not time is up.
func (v verdict) restsOnData(ret *flow.Node) bool {
	return lifetime.Above(ret, func(n *flow.Node) bool {
		shared := n.Op == flow.Assume && n.ID > v.expiry.ID && !v.expiry.Dominates(n)
		return shared && n.Holds && n.Frame == v.frame && n.Obj.Kind == flow.Compare && lifetime.ReadsState(n)
	}) != nil
}

// inRunLoop reports whether a loop is only a step of one that runs until it is stopped.
func (v verdict) inRunLoop(loop *flow.Loop) bool {
	for outer := loop.Outer; outer != nil && outer.Head.Frame == v.frame; outer = outer.Outer {
		if !outer.Counted && !v.hasGoal(outer) {
			return true
		}
	}
	return false
}

// unfinished says what a return leaves undone, or "" if it may be a normal end or says that it is not complete.
func (v verdict) unfinished(ret *flow.Path) string {
	loop := v.expiry.Loop
	for loop != nil && loop.Head.Frame != v.frame {
		loop = loop.Outer
	}
	results := ret.Args[:len(ret.Args)-1]
	marked := func(result *flow.Value) bool { return isMarked(ret.Value(result), v.expiry) }
	filled := func(result *flow.Value) bool { return !isEmpty(ret.Value(result)) }
	if slices.Contains(v.frame.Func.Results, sketch.Bool) || slices.ContainsFunc(results, marked) {
		return ""
	}
	switch {
	case len(results) > 0 && !slices.ContainsFunc(results, filled) && loop == nil:
		if v.hasResults() {
			return "with an empty result"
		}
	case loop == nil || !v.canSucceed() || v.inRunLoop(loop):
	case hasEnd(loop) || len(results) > 0 && v.hasGoal(loop):
		if len(results) > 0 {
			return "with a partial result"
		}
		return "with work left undone"
	case v.hasGoal(loop) && anyOf(loop.Nodes(), lifetime.Pauses):
		return "before what it waits for has happened"
	}
	return ""
}

func isEmpty(v *flow.Value) bool {
	return v.Kind == flow.Zero || v.Kind == flow.Snapshot && len(v.Args[0].Stores()) == 0 && len(v.Args[0].Parts()) == 0
}

// isMarked reports whether a result is made for the occasion, as a status or a fallback is.
func isMarked(result *flow.Value, expiry *flow.Node) bool {
	switch {
	case result.Kind == flow.Const || result.Kind == flow.Param:
		return true
	case result.Kind == flow.Choice || isEmpty(result):
		return false
	case result.Kind == flow.Snapshot:
		return !result.Args[0].Before(expiry)
	}
	return !result.Before(expiry)
}

// hasResults reports whether the function has a way to return something.
func (v verdict) hasResults() bool {
	return anyOf(v.All(flow.Return), func(ret *flow.Node) bool { return ret.Frame == v.frame && !isEmpty(ret.Args[0]) })
}

// hasGoal reports whether a loop can succeed by its own work, unlike one that runs until it is stopped.
func (v verdict) hasGoal(loop *flow.Loop) bool {
	return anyOf(loop.Exits(), func(exit *flow.Node) bool {
		if exit.Op != flow.Assume || v.expiry.Dominates(exit) || flow.From(exit).Search(v.returnsNil, nil) == nil {
			return false
		}
		if exit.Obj.Class == sketch.Error {
			return !exit.Holds
		}
		if exit.Obj.Kind == flow.Found {
			return len(v.frame.Func.Results) > 1
		}
		return !exit.Obj.DependsOn(func(x *flow.Value) bool { return x.Class == sketch.Error }) &&
			exit.Obj.DependsOn(func(x *flow.Value) bool {
				return x.Kind == flow.Result && loop.Contains(x.Node) && lifetime.Works(x.Node) && lifetime.Failure(x.Node) != nil
			})
	})
}
