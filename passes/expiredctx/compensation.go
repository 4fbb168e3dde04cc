package expiredctx

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// compensation is work that undoes or records a failure, under the context whose end may have been that failure.
var compensation = judge.Form{
	Name: "compensation",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		failureAbove := lifetime.NearestAbove(func(n *flow.Node) bool { return n.Frame.Own && failureTested(n) != nil })
		var found []remedy
		runsAnyway := map[token.Pos]bool{} // a deferred call is an event at each return
		for _, n := range lifetime.Filter(f.Nodes, isOnlyForEffect) {
			r, ok := remedyAt(f, n, failureAbove(n))
			if ok {
				found = append(found, r)
			} else if n.Deferred != nil && maySucceed(n) {
				runsAnyway[n.Site()] = true
			}
		}
		for _, r := range found {
			if runsAnyway[r.work.Site()] {
				continue
			}
			f.Suspect(r.work.Site(), "%s deals with a failure under %s, whose end may be that failure, and then gives up at once", f.Callee(r.work.Site()), f.ContextName(r.ctx)).
				StepAt(r.cause.Site(), "this fails when the context ends").StepAt(r.work.Site(), "and this needs a live one").Advise(adviseDetaching).
				CausedAt(r.cause.Site()).Along(r.path).
				Needs(f.CanEnd(r.ctx, judge.MidRun), f.FailsByEnd(r.cause), f.Heeds(r.work), f.Undoes(r.work)).UnlessMeant(r.work)
		}
	},
}

// A remedy is work that follows a test which has found a failure.
type remedy struct {
	work, test *flow.Node
	cause      *flow.Node // that has failed
	ctx        *flow.Value
	path       *flow.Path
}

// isOnlyForEffect reports whether n begins work under a context, in a call from which the function takes nothing but an error.
func isOnlyForEffect(n *flow.Node) bool {
	results := n.Results
	if entered := n.Frame.Entered(); entered != nil {
		results = entered.Results
	}
	givesData := slices.ContainsFunc(results, func(v *flow.Value) bool { return v.Class != sketch.Error })
	isCommand := n.Frame.Own && n.Model.Has(models.Remote) && !n.Model.Has(models.Bound) // such as Exec, whose result is a receipt
	return n.Op == flow.Call && (!givesData || isCommand) && len(startedOn(n)) > 0
}

// failureTested returns the error that n finds not to be nil, or to be a context's; or nil.
func failureTested(n *flow.Node) *flow.Value {
	switch {
	case n.Op != flow.Assume || !n.Holds:
		return nil
	case n.Obj.Class == sketch.Error:
		return n.Obj
	case comparesWithExpiry(n.Obj):
		return n.Obj.Args[0]
	}
	return nil
}

func comparesWithExpiry(cond *flow.Value) bool {
	return cond.Kind == flow.Compare && slices.Contains([]string{models.Canceled, models.DeadlineExceeded}, cond.Args[1].Sentinel())
}

func remedyAt(f *judge.Function, work, test *flow.Node) (r remedy, ok bool) {
	if r = (remedy{work: work, test: test}); test == nil {
		return r, false
	}
	if r.cause, r.ctx = causeOf(failureTested(test), work); r.cause == nil || !isDoomed(f, work, r.ctx, test) {
		return r, false
	}
	if f.Callee(r.cause.Site()) == f.Callee(work.Site()) && r.cause.Name == work.Name && !work.Model.Has(models.Remote) {
		return r, false // it tries again
	}
	if failed := flow.From(r.cause).Supposing(r.ctx).Reach(test, nil); failed != nil {
		r.path = failed.Reach(work, r.rulesOutEnd)
	}
	return r, r.path != nil && r.failsAnyway()
}

// causeOf returns the event that gives an error when a context ends, and that context, if work is started on it too.
func causeOf(err *flow.Value, work *flow.Node) (cause *flow.Node, ctx *flow.Value) {
	err.DependsOn(func(v *flow.Value) bool {
		if v.Class != sketch.Error || v.Kind != flow.Result && v.Kind != flow.ContextErr {
			return false
		}
		for _, used := range lifetime.Uses(v.Node) {
			lineage := lifetime.CertainLineage(used)
			i := slices.IndexFunc(lineage, func(v *flow.Value) bool { return v.Class == sketch.Context && !lifetime.IsRouter(v) })
			if i >= 0 && isStartedOn(work, lineage[i]) {
				cause, ctx = v.Node, lineage[i]
			}
		}
		return cause != nil
	})
	return cause, ctx
}

// rulesOutEnd reports whether a path has found the failure to be of another kind than the context's end.
func (r remedy) rulesOutEnd(p *flow.Path) bool {
	err := failureTested(r.test)
	switch {
	case p.Op != flow.Assume:
		return false
	case p.Obj.Class == sketch.Error:
		return !p.Holds && p.Obj.Kind == flow.Result && lifetime.Watches(p.Obj.Node, r.ctx) // a later call has succeeded
	case !p.Obj.DependsOn(err.MayBe):
		return false
	case comparesWithExpiry(p.Obj):
		return !p.Holds
	}
	return p.Holds
}

// maySucceed reports whether a deferred call also runs on a way out that is not known to fail.
func maySucceed(deferred *flow.Node) bool {
	frame := deferred.Deferred.Frame.Owner()
	ret := flow.From(deferred).Search(func(p *flow.Path) bool { return leaves(p, frame) }, nil)
	return ret == nil || !lifetime.Failed(ret)
}

// failsAnyway reports whether the work is no other way to the function's goal: however it goes, the job is over.
func (r remedy) failsAnyway() bool {
	frame := cmp.Or(r.work.Deferred, r.work).Frame.Owner()
	goesOn := func(p *flow.Path) bool {
		if leaves(p, frame) {
			return lifetime.ReturnsError(frame) && !r.passesOnFailure(p)
		}
		return p.Deferred == nil && lifetime.Works(p.Node) && !r.test.Dominates(p.Node)
	}
	isOver := func(p *flow.Path) bool {
		return leaves(p.Before, frame) || p.Op == flow.Again && p.Loop.Contains(r.test)
	}
	return flow.From(r.work).Search(goesOn, isOver) == nil
}

// passesOnFailure reports whether a return gives an error, whatever has come of the work.
func (r remedy) passesOnFailure(ret *flow.Path) bool {
	err := ret.Value(ret.Args[len(ret.Args)-1])
	isOfWork := func(v *flow.Value) bool { return v.Node != nil && v.Node.Site() == r.work.Site() }
	return err.DependsOn(failureTested(r.test).MayBe) || lifetime.Failed(ret) && !err.DependsOn(isOfWork)
}
