package abandoned

import (
	"fmt"
	"go/token"
	"iter"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// A desertion is a way by which a waiter gives up and returns, with nothing on it that tells the work.
type desertion struct {
	*judge.Function
	expiry  *flow.Node
	work    *flow.Task
	expired *flow.Value // the context, or nil for a timer
	exit    *flow.Path
}

func desertions(f *judge.Function) []desertion {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (all []desertion) {
		for _, a := range lifetime.Abandonments(f.Graph) {
			d := desertion{Function: f, expiry: a.Expiry, work: a.Work, expired: a.Expiry.Context()}
			if a.Work.Parent() != a.Expiry.Task || d.isShared() {
				continue // the work is not this waiter's to stop
			}
			if d.expired == nil && len(lifetime.Below(a.Expiry)) == 0 {
				continue // the timer only lingers
			}
			if d.exit = a.Onward(lifetime.IsExit); d.exit != nil && !d.isTold() {
				all = append(all, d)
			}
		}
		return all
	})
}

// suspect reports one place at which the work fails to learn that nobody waits.
func (d desertion) suspect(pos token.Pos, deaf *flow.Node, format string, args ...any) *judge.Candidate {
	expiry, waiter := d.expiry, "the caller"
	if !expiry.Frame.Own {
		waiter = d.Callee(expiry.Site())
	}
	c := d.Suspect(pos, "%s stops waiting when %s, but the work %s and goes on", waiter, d.Expiry(expiry), fmt.Sprintf(format, args...)).
		Step(d.work.Origin, "the work starts here").Step(expiry, "the wait ends here").StepAt(pos, "this is never told").
		Advise("run the work under a context that ends with the wait").
		CausedAt(d.work.Origin.Pos()).About(d.work.Origin.Pos()).Along(d.exit).
		Needs(d.GivesUp(expiry, judge.MidRun), d.Unwanted(d.work, d.expiry, d.exit), d.GoesOn(d.exit), d.Repeats(expiry))
	if deaf.Loop != nil {
		c.About(d.LoopPos(deaf.Loop))
	}
	return c
}

// events returns those of the work that it takes this function to leave untold. The others are a matter for a callee.
func (d desertion) events(pick func(*flow.Node) bool) []*flow.Node {
	return lifetime.Filter(d.work.Nodes, func(n *flow.Node) bool { return pick(n) && flow.Own(d.expiry, d.work.Entry, n) })
}

func hasContext(n *flow.Node) bool { return len(lifetime.Uses(n)) > 0 }

// isShared reports whether other callers may be waiting for the same work.
func (d desertion) isShared() bool {
	madeElsewhere := func(ch *flow.Value) bool { return !ch.Local() && ch.Kind != flow.Zero }
	return lifetime.Shared(d.work.Origin) || lifetime.Any(d.expiry.Wait.Arms, func(arm *flow.Node) bool {
		if !lifetime.Serves(d.work, arm) {
			return false
		}
		return slices.ContainsFunc(arm.Obj.Alts(), madeElsewhere) || lifetime.Escapes(d.Graph, arm.Obj)
	})
}

// isTold reports whether anything may make the work stop once the waiter has left.
func (d desertion) isTold() bool {
	expiry, ended := d.expiry, d.expired
	if ended == nil {
		if first := lifetime.Above(expiry, func(n *flow.Node) bool { return n.Context() != nil }); first != nil {
			ended = first.Context() // the timer is a period of grace
		}
	}
	limit := lifetime.Duration(expiry)
	return lifetime.Any(lifetime.Nodes(d.work), func(n *flow.Node) bool {
		tells := func(signal *flow.Node) bool { return lifetime.MayTell(signal, n) }
		closes := func(signal *flow.Node) bool { return signal.Op == flow.Close && tells(signal) }
		switch {
		case ended != nil && lifetime.MayWatch(n, ended), n.Model.Has(models.Polls), d.watchesCancellable(n):
			return true
		case limit != nil && lifetime.Works(n) && (slices.Contains(n.Args, limit) || isSettingOf(n, limit)):
			return true // it has the same limit by other means
		case n.Op == flow.Recv && lifetime.Above(expiry, closes) != nil:
			return true
		}
		return d.exit.Passes(tells)
	})
}

// isSettingOf reports whether a limit is read from the very client, of another package, that makes a call.
func isSettingOf(call *flow.Node, limit *flow.Value) bool {
	if limit.Kind != flow.Content || limit.Args[0].Kind != flow.FieldAddr || len(call.Args) == 0 {
		return false
	}
	field := limit.Args[0]
	isForeign := models.PackageOf(call.Name) != models.PackageOf(call.Graph().Func.Name)
	return isForeign && models.Owner(field.Name) == models.Owner(call.Name) && field.Args[0].Matches(call.Args[0])
}

// watchesCancellable reports whether n may watch a context that was made, outside the work, in order to be cancelled.
func (d desertion) watchesCancellable(n *flow.Node) bool {
	return lifetime.Any(d.All(flow.Derive), func(derive *flow.Node) bool {
		isUntimed := derive.Model.Effect == models.Derive && !derive.Model.Has(models.Timed)
		return isUntimed && derive.Task != d.work && lifetime.MayWatch(n, derive.Obj)
	})
}

// listeners yields the events of the work that a context could stop, each with the context that it has.
func (d desertion) listeners() iter.Seq2[*flow.Node, *flow.Value] {
	return func(yield func(*flow.Node, *flow.Value) bool) {
		for _, n := range d.events(hasContext) {
			for _, used := range lifetime.Uses(n) {
				if ctx := boundTo(used); d.shouldEndWithWait(n, ctx) && !yield(n, ctx) {
					return
				}
			}
		}
	}
}

// shouldEndWithWait reports whether n uses ctx for the work that was awaited, with no other arrangement for its end.
func (d desertion) shouldEndWithWait(n *flow.Node, ctx *flow.Value) bool {
	switch limit := lifetime.Limit(ctx); {
	case lifetime.Detached(ctx), n.Deferred != nil, lifetime.Shared(n), lifetime.GetsValue(n):
		return false
	case limit != nil && limit.Task == d.work:
		return false // it has a timeout of its own
	case n.Op == flow.Recv && lifetime.Any(n.Wait.Arms, lifetime.Is(flow.Send)):
		return false // this is its way out of handing over the result
	case ctx.Kind == flow.Param && !lifetime.IsPlainContext(ctx):
		return d.expired != nil && !d.passesOnExpired() // a framework's own context may have been given the limit
	case ctx.Kind == flow.Derived && !ctx.Frame.Own:
		return len(ctx.Node.Results[1].Keepers()) == 0 // else a callee has started something that is meant to last
	}
	return true
}

// boundTo returns the context of a request or the like that was made in sight, or else v.
func boundTo(v *flow.Value) *flow.Value {
	lineage := lifetime.CertainLineage(v)
	return lineage[max(0, slices.IndexFunc(lineage, func(ctx *flow.Value) bool { return ctx.Class == sketch.Context }))]
}

// passesOnExpired reports whether the context that expires is stored or passed on.
func (d desertion) passesOnExpired() bool {
	keeps := func(n *flow.Node) bool { return n.Obj.Kind != flow.Object }
	passes := func(n *flow.Node) bool {
		isWork := n.Op == flow.Call && n.Model.Effect == models.None && !n.Model.Has(models.Quiet)
		return isWork && slices.Contains(n.Args, d.expired)
	}
	return lifetime.Any(d.expired.Keepers(), keeps) || lifetime.Any(d.Carrying(d.expired), passes)
}
