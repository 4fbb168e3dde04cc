package passes

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// neverPauses reports a failure that is tried again at once, for as long as it lasts.
func (r retry) neverPauses() bool {
	known := r.attempt.Op == flow.Wait || r.attempt.Model.Has(models.Remote)
	if !known && (r.attempt.CalleeHas(sketch.Active) || r.attempt.Name != "" && len(lifetime.Uses(r.attempt)) == 0) {
		return false
	}
	from := r.failure
	if known && r.attempt.Op == flow.Call && !r.attempt.Frame.Own {
		from = flow.From(r.attempt) // the callee can make a failure of a reply
	}
	again := from.Search(func(p *flow.Path) bool {
		return p.Node == r.attempt && (failureBranch(p) != nil || from == r.failure)
	}, r.mayPause)
	if again == nil && known && r.attempt.Op == flow.Call {
		again = r.rejected()
	}
	limits := func(n *flow.Node) bool { return n.Op == flow.Assume && r.limitsTries(n) }
	if again == nil || !r.endsOnSuccess() || !known && r.receives() || again.Passes(limits) {
		return false
	}
	what := r.source.Callee(r.attempt.Site())
	r.report(r.attempt.Site(), "when %s fails it is tried again at once, without limit, which only adds load", cmp.Or(what, "the send")).
		step(r.attempt, "this can be refused").step(failureBranch(again), "and the loop repeats it with no pause").
		advise("wait before each new try, longer each time, in a select that watches the context").about(r.loopPos(r.loop)).
		strictIf(r.InTest || r.attempt.Op == flow.Call && (!known || r.attempt.Model.Fails == models.Status) && r.mayWaitItself(again)).
		strictIf(r.attempt.Frame.Remoteness() > 1 && !lifetime.Near(r.attempt)) // the callees may keep a count
	return true
}

// mayPause reports whether a path has left the loop, or come to something that may take time.
func (r retry) mayPause(p *flow.Path) bool {
	switch {
	case !r.loop.Contains(p.Node), p.Blocks() && !takesNoTime(p.Node), p.Model.Has(models.Decides):
		return true
	case p.Node == r.attempt:
		return false
	case p.Op == flow.Wait:
		return anyOf(p.Arms, lifetime.Awaits)
	case p.Op == flow.Assume && !p.Frame.Own && !r.attempt.Frame.Inside(p.Frame):
		// A throttle lets the first few tries through.
		return anyOf(r.loop.Nodes(), func(n *flow.Node) bool { return n.Frame == p.Frame && n.Timed() && !takesNoTime(n.Wait) })
	case p.Op == flow.Call:
		return p.CalleeHas(sketch.Active) || lifetime.Works(p.Node) && p.Model == (models.Model{}) && !lifetime.ComputesDelay(p.Node)
	}
	return false
}

// takesNoTime reports whether a wait is for a delay that starts at zero and is only ever multiplied.
func takesNoTime(wait *flow.Node) bool {
	return lifetime.Pauses(wait) && anyOf(wait.Arms, func(arm *flow.Node) bool {
		d := lifetime.Duration(arm)
		return d != nil && staysZero(d, nil)
	})
}

// staysZero reports whether v is zero, given that the values it is being worked out for are.
func staysZero(v *flow.Value, assumed []*flow.Value) bool {
	zero := func(arg *flow.Value) bool { return staysZero(arg, append(assumed, v)) }
	switch {
	case v.Kind == flow.Zero || slices.Contains(assumed, v):
		return true
	case len(assumed) > 6:
		return false
	case v.Kind == flow.Choice:
		return !slices.ContainsFunc(v.Args, func(arg *flow.Value) bool { return !zero(arg) })
	}
	return v.Kind == flow.Arith && (v.Int == int64(token.MUL) || v.Int == sketch.Min) && slices.ContainsFunc(v.Args, zero)
}

// rejected returns a path that repeats a request at once because its reply says "not now", or nil.
func (r retry) rejected() *flow.Path {
	refuses := func(n *flow.Node) bool { return n.Op == flow.Return && lifetime.Failed(flow.From(n)) || testsStatus(n) }
	return flow.From(r.attempt).Search(func(p *flow.Path) bool { return p.Node == r.attempt && p.Passes(refuses) }, r.mayPause)
}

func testsStatus(n *flow.Node) bool {
	isStatus := func(v *flow.Value) bool { return v.Name == "net/http.Response.StatusCode" }
	return n.Op == flow.Assume && n.Obj.Kind == flow.Compare && n.Obj.DependsOn(isStatus)
}

// endsOnSuccess reports whether the loop is left, or pauses, when the attempt works: if not, it is no retry.
func (r retry) endsOnSuccess() bool {
	from := flow.From(r.attempt)
	if r.attempt.Op == flow.Wait {
		from = flow.From(r.attempt.Arms[0])
	} else {
		from = from.Granting(lifetime.Failure(r.attempt), flow.No)
	}
	leavesOrPauses := func(p *flow.Path) bool { return !r.loop.Contains(p.Node) || lifetime.Pauses(p.Node) }
	repeats := func(p *flow.Path) bool { return p.Op == flow.Again && p.Loop == r.loop }
	return from.Reach(r.attempt, nil) == nil || from.Search(leavesOrPauses, repeats) != nil
}

// receives reports whether an unseen attempt gives a result, and is made again at once when it works: it must be waiting for input.
func (r retry) receives() bool {
	return len(r.attempt.Results) > 1 && flow.From(r.attempt).Granting(lifetime.Failure(r.attempt), flow.No).Reach(r.attempt, r.mayPause) != nil
}

// limitsTries reports whether a test may end the loop after so many tries, or so much time.
func (r retry) limitsTries(test *flow.Node) bool {
	isOutcome := func(v *flow.Value) bool { return v.Class == sketch.Error || v.Kind == flow.Result }
	isTally := func(v *flow.Value) bool {
		return v.Counts() || v.Kind == flow.Arith && v.Int == int64(token.ADD) && v.Args[0].Kind == flow.Choice && r.loop.Renews(v.Args[0])
	}
	return lifetime.ReadsState(test) && !test.Obj.DependsOn(isOutcome) || test.Obj.DependsOn(lifetime.ReadsClock) || test.Obj.DependsOn(isTally)
}

// mayWaitItself reports whether an unseen attempt looks like one that takes its time, or like a compare-and-swap:
// it has a timeout of its own, or only errors of a kind that cannot be told are tried again.
func (r retry) mayWaitItself(again *flow.Path) bool {
	failure := lifetime.Failure(r.attempt)
	uses := lifetime.Uses(r.attempt)
	if slices.ContainsFunc(uses, func(ctx *flow.Value) bool { return r.loop.Renews(ctx) && lifetime.Limit(ctx) != nil }) {
		return true
	}
	if slices.ContainsFunc(r.attempt.Args, func(arg *flow.Value) bool { return arg.Kind == flow.Func }) && r.attempt.Flags&sketch.Invoke != 0 {
		return true // its callback may change what the next try finds
	}
	timedOut := func(n *flow.Node) bool {
		return n.Op == flow.Assume && n.Holds && n.Obj.Kind == flow.Compare && n.Obj.Args[1].Sentinel() == models.DeadlineExceeded
	}
	if len(uses) > 0 && again.Passes(timedOut) && !lifetime.SeenToExpire(r.Graph, uses[0]) && !r.IsExported() {
		return true
	}
	isSentinel := func(v *flow.Value) bool { return v.Sentinel() != "" }
	return again.Passes(func(n *flow.Node) bool {
		if n.Op != flow.Assume || n.Obj.Class == sketch.Error || !n.Obj.DependsOn(failure.MayBe) {
			return false
		}
		testsSentinel := n.Obj.Kind == flow.Compare && slices.ContainsFunc(n.Obj.Args, isSentinel)
		private := slices.ContainsFunc(n.Obj.Args, func(v *flow.Value) bool { return isSentinel(v) && !token.IsExported(models.Member(v.Sentinel())) })
		return !testsSentinel || private && r.attempt.Flags&sketch.Invoke != 0 || len(uses) == 0 && r.attempt.Name != ""
	})
}

// failureBranch returns the last test of an error on a path, or nil.
func failureBranch(p *flow.Path) *flow.Node {
	isError := func(v *flow.Value) bool { return v.Class == sketch.Error }
	if q := p.Last(func(q *flow.Path) bool { return q.Op == flow.Assume && q.Holds && q.Obj.DependsOn(isError) }); q != nil {
		return q.Node
	}
	return nil
}
