package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func init() { unported["hotretry"] = checkHotRetryRule }

// checkHotRetryRule reports a retry that only adds load.
func checkHotRetryRule(c *checker) {
	for _, call := range c.All(flow.Call) {
		if call.Name == c.Func.Name && call.Frame.Caller == nil && slices.Equal(call.Args, call.Frame.Args) {
			c.checkRecursiveRetry(call)
		}
	}
	for _, loop := range c.Loops {
		if loop.Counted || !loop.Head.Frame.Own {
			continue
		}
		for _, n := range loop.Nodes() {
			r, ok := c.retryAt(n, loop)
			if (ok || r.repeatsCallee()) && r.outlivesContext() || ok && n.Op != flow.Recv && r.neverPauses() {
				break
			}
		}
	}
}

// checkRecursiveRetry reports a function that answers a failed request by calling itself at once, with the same arguments.
func (c *checker) checkRecursiveRetry(again *flow.Node) {
	attempt := lifetime.Above(again, lifetime.Has(models.Remote))
	if attempt == nil {
		return
	}
	refusal := lifetime.Above(again, func(n *flow.Node) bool {
		return n.Op == flow.Assume && n.Holds && (n.Obj == lifetime.Failure(attempt) || testsStatus(n))
	})
	if refusal == nil || anyOf(c.Nodes, func(n *flow.Node) bool {
		changes := lifetime.Acts(n) && !lifetime.Closes(n) && n != again && refusal.Precedes(n)
		return (n.Blocks() || changes) && n.Precedes(again)
	}) {
		return
	}
	c.report(again.Pos(), "when %s fails it is tried again at once, without limit, which only adds load", c.callee(attempt.Site())).
		step(attempt, "this can be refused").step(again, "and this call repeats it with no pause").
		advise("wait before each new try, longer each time, and give up after a few").strictIf(c.InTest)
}

// A retry is an attempt in a loop that has no bound on its passes.
type retry struct {
	*checker
	loop    *flow.Loop
	attempt *flow.Node
	failure *flow.Path
}

// retryAt returns the retry of n, if that can fail and takes the same input on each pass.
func (c *checker) retryAt(n *flow.Node, loop *flow.Loop) (r retry, ok bool) {
	r = retry{checker: c, loop: loop, attempt: n, failure: flow.From(n)}
	if failure := lifetime.Failure(n); failure != nil && n.Op == flow.Call {
		r.failure = r.failure.Granting(failure, flow.Yes)
	}
	switch {
	case n.Loop != loop || n.Deferred != nil:
		return r, false
	case n.Op == flow.Default && n.Model.Has(models.MayRefuse):
		r.attempt = n.Wait
		return r, n.Wait.Arms[0].Op != flow.Put && n.Wait.Arms[0].Op != flow.Lock
	case n.Op == flow.Default && n.Wait.Arms[0].Op == flow.Send && len(n.Wait.Arms) == 2:
		r.attempt = n.Wait
		return r, !isNewInput(n.Wait.Arms[0].Val, loop)
	case n.Op == flow.Recv:
		return r, lifetime.StartsWork(n) && loop.Renews(n.Context())
	case !lifetime.Works(n) || lifetime.Failure(n) == nil || n.Flags&sketch.Unused != 0 || n.Model.Has(models.Reads|models.Writes|models.Draws):
		return r, false
	}
	if n.Obj != nil && (loop.Renews(n.Obj) || n.Obj.Kind == flow.Content && n.Obj.Args[0].Kind == flow.ElemAddr) {
		return r, false
	}
	return r, !slices.ContainsFunc(n.Args, func(arg *flow.Value) bool { return isNewInput(arg, loop) })
}

// repeatsCallee reports whether the attempt is work under a context, in a callee that gets the same input on each pass.
func (r retry) repeatsCallee() bool {
	call := r.attempt.Frame.Entered()
	return call != nil && lifetime.ReturnsError(call) && r.attempt.Loop == r.loop && r.attempt.Deferred == nil && lifetime.StartsWork(r.attempt) &&
		!slices.ContainsFunc(call.Args, func(arg *flow.Value) bool { return isNewInput(arg, r.loop) })
}

// failsCall reports whether the callee that makes the attempt, if there is one, always fails with it.
func (r retry) failsCall(doomed *flow.Path) bool {
	call := r.attempt.Frame.Entered()
	returns := func(p *flow.Path) bool { return p.Op == flow.Return && p.Frame == call }
	return call == nil || !lifetime.ReturnsError(call) || doomed.Search(func(p *flow.Path) bool { return returns(p) && !lifetime.Failed(p) }, returns) == nil
}

// isNewInput reports whether v may come from a queue, a stream or an earlier pass.
func isNewInput(v *flow.Value, loop *flow.Loop) bool {
	return v.DependsOn(func(from *flow.Value) bool {
		if !loop.Renews(from) {
			return false
		}
		switch from.Kind {
		case flow.Choice:
			return from.Before(loop.Head.Next[0])
		case flow.Result:
			return lifetime.Unseen(from.Node)
		}
		return from.Kind == flow.Received
	})
}

// outlivesContext reports a failure that is tried again for ever, although the context that it needs has ended.
func (r retry) outlivesContext() bool {
	uses := lifetime.Uses(r.attempt)
	if len(uses) == 0 || r.endsProcess(r.attempt.Task) {
		return false
	}
	if ctx := lifetime.FromCaller(uses[0]); ctx != nil && r.outlives(ctx) {
		return true
	}
	watched := lifetime.Above(r.loop.Head, func(n *flow.Node) bool {
		return n.Blocks() && anyOf(n.Arms, func(arm *flow.Node) bool { return arm.Context() == uses[0] })
	})
	if watched != nil && lifetime.Lifelong(uses[0]) {
		return r.outlives(uses[0])
	}
	limit := lifetime.Limit(uses[0])
	return limit != nil && limit.Frame.Own && limit.Task == r.attempt.Task && limit.Dominates(r.loop.Head) && r.outlives(limit.Obj)
}

// outlives reports a loop that nothing but the end of another context can stop, once ctx has ended.
func (r retry) outlives(ctx *flow.Value) bool {
	doomed := r.failure.Supposing(ctx)
	needsParent := func(p *flow.Path) bool {
		return p.Context() != nil && lifetime.Descends(ctx, p.Context()) && !lifetime.Descends(p.Context(), ctx)
	}
	if doomed.Search(func(p *flow.Path) bool {
		awaits := p.Wait != nil && lifetime.Awaits(p.Node) && (p.Frame.Own || p.Frame.Entered() != r.attempt.Frame.Entered())
		return !needsParent(p) && (!r.loop.Contains(p.Node) || len(p.Next) == 0 || awaits)
	}, func(p *flow.Path) bool { return p.Node == r.attempt || r.matchesOtherError(p.Node) || needsParent(p) }) != nil {
		return false
	}
	again := doomed.Reach(r.attempt, nil)
	if again == nil || !r.failsCall(doomed) {
		return false
	}
	name := r.contextName(ctx)
	r.report(r.attempt.Site(), "once %s ends, %s fails every time, and the loop tries again for ever", name, r.callee(r.attempt.Site())).
		step(r.attempt, "this needs a live context").
		step(failureBranch(again), "its failure leads back here with no look at %s", name).
		advise("leave the loop when the context ends").about(r.loopPos(r.loop)).strictIf(r.isMoot(ctx))
	return true
}

// matchesOtherError reports whether n finds the attempt's failure to be a well-known error that has nothing to do with contexts.
func (r retry) matchesOtherError(n *flow.Node) bool {
	if n.Op != flow.Assume || !n.Holds || n.Obj.Kind != flow.Compare || n.Obj.Args[0] != lifetime.Failure(r.attempt) {
		return false
	}
	sentinel := n.Obj.Args[1].Sentinel()
	if isCallers := r.attempt.Obj != nil && r.attempt.Obj.Kind == flow.Param; isCallers && models.PackageOf(sentinel) == models.PackageOf(r.Func.Name) {
		return true // no caller's function need give this package's error for the end of a context
	}
	return slices.Contains([]string{"os", "io/fs", "database/sql"}, models.PackageOf(sentinel)) && sentinel != models.SocketDeadline
}
