package falsesuccess

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// A claim is a return with a nil error that follows an expiry, with nothing in between that accounts for it.
type claim struct {
	verdict
	ret *flow.Path
}

// claims returns those of a function. The forms share them out by what is wrong with the return.
func claims(f *judge.Function) []claim {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (found []claim) {
		later := map[*flow.Node][]*flow.Path{}
		for _, v := range slices.Backward(verdicts(f)) {
			if ctx := v.expiry.Context(); ctx != nil && lifetime.EndsOnlyOnFailure(f.Graph, ctx) {
				continue // Wait gives that failure
			}
			returns := v.nilReturns(later)
			if len(verdicts(f)) > manyExpiries {
				later[v.expiry] = returns
			}
			for _, ret := range slices.Backward(returns) {
				found = append(found, claim{v, ret})
			}
		}
		slices.Reverse(found)
		return found
	})
}

// With more expiries than this, a search from each through all the later ones would cost their square.
const manyExpiries = 100

// nilReturns returns a path to each return that claims success after the expiry.
// A path that meets one of the later expiries of the same context takes over the returns of that.
func (v verdict) nilReturns(later map[*flow.Node][]*flow.Path) []*flow.Path {
	var taken []*flow.Path
	own := lifetime.Every(flow.From(v.expiry), v.returnsNil, func(p *flow.Path) bool {
		if v.leaves(p) || v.accountsFor(p.Node) {
			return true
		}
		returns, isKnown := later[p.Node]
		if !isKnown || p.Frame.Owner() != v.frame || p.Context() != v.expiry.Context() {
			return false
		}
		taken = append(taken, returns...)
		return true
	})
	seen := map[*flow.Node]bool{}
	return slices.DeleteFunc(append(own, taken...), func(ret *flow.Path) bool {
		isRepeat := seen[ret.Node]
		seen[ret.Node] = true
		return isRepeat
	})
}

// accountsFor reports whether n passes on the expiry, weighs it, or goes on with the job.
func (v verdict) accountsFor(n *flow.Node) bool {
	switch n.Op {
	case flow.Again, flow.Test:
		return true
	case flow.Assume:
		return matchesEnd(n.Obj)
	case flow.Default:
		return n.Wait.Model.Effect != models.None // another context is asked
	case flow.Return:
		return !n.Frame.Own && slices.ContainsFunc(n.Frame.Args, isError) // a helper has sorted the error
	case flow.Store:
		marksObject := n.Obj.Kind == flow.FieldAddr && v.expiry.Dominates(n)
		return marksObject || n.Obj.Kind != flow.Object && lifetime.RecordsEnd(n)
	case flow.Call:
		goesOn := n.Deferred == nil && lifetime.Failure(n) != nil
		return lifetime.Works(n) && (goesOn || lifetime.RecordsEnd(n))
	case flow.Send, flow.Put:
		if lifetime.RecordsEnd(n) {
			return true
		}
	case flow.Join:
		return false
	}
	return n.Wait != nil && n.Deferred == nil && lifetime.Awaits(n)
}

// matchesEnd reports whether a condition asks if some work's error is the context's.
func matchesEnd(cond *flow.Value) bool {
	isEnd := func(v *flow.Value) bool { return v.Kind == flow.ContextErr }
	if cond.Kind != flow.Compare || cond.Args[0].Sentinel() != "" {
		return false
	}
	return slices.ContainsFunc(cond.Args[1].Alts(), isEnd)
}

func isError(v *flow.Value) bool { return v.Class == sketch.Error }

func (c claim) results() []*flow.Value { return c.ret.Args[:len(c.ret.Args)-1] }

// isOwnReturn reports whether only the expiry leads to the return.
func (c claim) isOwnReturn() bool { return c.expiry.Dominates(c.ret.Node) }

// loop returns the function's own loop that the expiry cuts short, or nil.
func (c claim) loop() *flow.Loop {
	loop := c.expiry.Loop
	for loop != nil && loop.Head.Frame != c.frame {
		loop = loop.Outer
	}
	return loop
}

// hidesExpiry reports whether the caller has no way to tell that the job was cut short.
func (c claim) hidesExpiry() bool {
	switch {
	case c.frame.Returns(sketch.Bool), slices.ContainsFunc(c.results(), c.isMadeForOccasion):
		return false
	case c.expiry.Context() == nil && !c.forgetsTimeout():
		return false // a timer of the function's own, with a return of its own, is a long poll
	}
	return !c.restsOnData() && !c.weighs()
}

// isMadeForOccasion reports whether a result is a status or a fallback.
func (c claim) isMadeForOccasion(result *flow.Value) bool {
	switch result = c.ret.Value(result); {
	case result.Kind == flow.Const || result.Kind == flow.Param:
		return true
	case result.Kind == flow.Choice || isEmpty(result):
		return false
	case result.Kind == flow.Snapshot:
		return !result.Args[0].Before(c.expiry)
	}
	return !result.Before(c.expiry)
}

// forgetsTimeout reports whether the other cases of a wait leave by the same statement, with an error.
func (c claim) forgetsTimeout() bool {
	return c.expiry.Loop == nil && c.expiry.Frame == c.frame && c.anyReturn(func(same *flow.Node) bool {
		return same.Pos() == c.ret.Pos() && !c.expiry.Dominates(same) && lastOf(same.Args).Kind != flow.Zero
	})
}

// restsOnData reports whether the return depends on a test of what the work has brought, made whether or not time is up.
func (c claim) restsOnData() bool {
	test := lifetime.Above(c.ret.Node, func(n *flow.Node) bool {
		comparesState := n.Holds && lifetime.ReadsState(n) && n.Obj.Kind == flow.Compare
		return n.ID <= c.expiry.ID || comparesState && n.Frame == c.frame && !c.expiry.Dominates(n)
	})
	return test != nil && test.ID > c.expiry.ID
}

// weighs reports whether the expiry has a return that fails beside this one.
func (c claim) weighs() bool {
	return c.isOwnReturn() && lifetime.AnyBelow(c.expiry, func(n *flow.Node) bool {
		return c.isReturn(n) && lifetime.RecordsEnd(n) && lifetime.Failed(flow.From(n))
	})
}

// suspect starts the candidate for a claim that leaves something undone, which what describes.
func (c claim) suspect(what string) {
	found := c.Suspect(c.ret.Pos(), "when %s, the function returns a nil error %s, so its caller takes that for success", c.Expiry(c.expiry), what).
		Step(c.expiry, "the work is cut short here").Step(c.ret.Node, "and no error says so").Advise("%s", c.advice()).
		CausedAt(c.expiry.Site()).About(c.expiry.Pos()).
		Along(c.ret).Needs(c.GivesUp(c.expiry, judge.MidRun))

	ctx := c.expiry.Context()
	if ctx == nil {
		return
	}
	found.Needs(c.Trusted(c.expiry.Task, ctx))
	// With no result to misuse and no deadline to miss, a program that ends here has only obeyed its user's signal.
	if len(c.results()) > 0 || lifetime.SeenToExpire(c.Graph, ctx) {
		return
	}
	if exit := c.ret.Search(lifetime.IsExit, nil); exit != nil {
		found.Needs(c.GoesOn(exit))
	}
}
