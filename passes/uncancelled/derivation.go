package uncancelled

import (
	"go/token"
	"slices"
	"sync"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// many is the number of contexts in one function, or of paths that lose one context, past which
// each is reported without a close look at it. That keeps the cost linear.
const many = 100

// A derivation is the making of a context, and its cancel function.
type derivation struct {
	*flow.Node
	f         *judge.Function
	cancel    *flow.Value
	amongMany bool

	losses func() losses
	remedy func() remedy
}

// derivations returns the contexts whose cancel the function must see to, apart from those for which it plainly does.
func derivations(f *judge.Function) []*derivation {
	type question struct{}
	return flow.Remember(f.Graph, question{}, func() (all []*derivation) {
		for _, derive := range f.All(flow.Derive) {
			deferredByCallee := derive.Deferred != nil && !derive.Frame.Own
			if derive.Model.Effect != models.Derive || !derive.Task.Frame().Own || deferredByCallee {
				continue
			}
			if !isDeferredAtOnce(derive) {
				all = append(all, newDerivation(f, derive))
			}
		}
		for _, d := range all {
			d.amongMany = len(all) > many
		}
		return all
	})
}

func newDerivation(f *judge.Function, derive *flow.Node) *derivation {
	d := &derivation{Node: derive, f: f, cancel: derive.Results[1]}
	d.losses, d.remedy = sync.OnceValue(d.findLosses), sync.OnceValue(d.findRemedy)
	return d
}

func (d *derivation) parent() *flow.Value { return d.Obj.Args[0] }

// suspect starts a candidate with what every form says of a lost context. The path may be nil.
func (d *derivation) suspect(pos token.Pos, lost *flow.Path, format string, args ...any) *judge.Candidate {
	c := d.f.Suspect(pos, format, args...).CausedAt(d.Site()).About(d.Site()).
		Needs(d.f.Lingers(d.Node, lost), d.f.Repeats(d.Node)).UnlessMeant(d.Node)
	if lost == nil {
		return c
	}
	isDeferredTest := func(n *flow.Node) bool { return n.Op == flow.Assume && n.Deferred != nil }
	cleansUp := func(n *flow.Node) bool {
		isMakers := d.Frame.Entered() != nil && n.Frame.Entered() == d.Frame.Entered() && d.givesFunction() // it refuses to make a live one
		return !isMakers && lifetime.Cancels(n, d.Obj) || d.handsOn(n)
	}
	return c.Omitting(lost, cleansUp).UnlessMeant(lifetime.Filter(lost.Nodes(), isDeferredTest)...)
}

// isDeferredAtOnce recognises the usual form, which needs no search.
func isDeferredAtOnce(derive *flow.Node) bool {
	for n := derive; len(n.Next) == 1; {
		if n = n.Next[0]; n.Op != flow.Store {
			return n.Op == flow.Defer && n.Val == derive.Results[1] && n.Loop == nil
		}
	}
	return false
}

// isOwnJob reports whether it falls to the function under check to call the cancel function, or to hand it on.
func (d *derivation) isOwnJob() bool {
	inOwnVariable := func(keeper *flow.Node) bool { return keeper.Obj.Local() && keeper.Obj.Root().Frame.Own }
	if entered := d.Frame.Entered(); entered != nil && !entered.Gives(d.cancel) && !lifetime.Any(d.cancel.Keepers(), inOwnVariable) {
		return false
	}
	// It may go to a place that other code can already reach.
	return !lifetime.Any(d.f.Carrying(d.cancel), func(n *flow.Node) bool {
		if n.Task == d.Task && n.Op == flow.Store && n.Obj.Local() {
			return n.Obj.Root().Before(d.Task.Entry)
		}
		return n.ID < d.ID && d.handsOn(n)
	})
}

func (d *derivation) handsOn(n *flow.Node) bool {
	switch {
	case !n.Carries(d.cancel), d.onlyRegisters(n):
		return false
	case lifetime.Releases(n):
		return !onlyConfigures(n)
	}
	return n.Op == flow.Spawn && d.mayCancel(n.Started)
}

// onlyRegisters reports whether n is where a helper lists the cancel function, for a shutdown or an abort, and that helper
// gives its caller a function with which to end the context as well.
func (d *derivation) onlyRegisters(n *flow.Node) bool {
	helper := d.Frame.Entered()
	return n.Op == flow.Put && helper != nil && n.Frame.Inside(helper) && d.givesFunction()
}

// onlyConfigures reports whether n calls, with plain values, a method of an object made in sight that neither waits, signals nor calls back.
func onlyConfigures(n *flow.Node) bool {
	if n.Op != flow.Call || len(n.Args) < 2 || n.CalleeHas(sketch.Active) {
		return false
	}
	isMethod := n.Args[0].Kind == flow.Object && n.Name == n.Args[0].Type()+"."+models.Member(n.Name)
	return isMethod && !slices.ContainsFunc(n.Args[1:], func(arg *flow.Value) bool { return !arg.Class.Scalar() })
}

// mayCancel reports whether a task calls the cancel function or passes it on.
func (d *derivation) mayCancel(task *flow.Task) bool {
	return lifetime.Any(lifetime.Nodes(task), func(n *flow.Node) bool {
		return lifetime.Cancels(n, d.Obj) && !d.onlyRelays(n) || lifetime.Releases(n) && n.Carries(d.cancel)
	})
}

// settles reports whether the path ends the context, or makes that another's job.
func (d *derivation) settles(p *flow.Path) bool {
	switch {
	case p.Node != d.Node && !d.Model.Has(models.Signals) && p.Ended(d.Obj):
		return true
	case d.handsOn(p.Node), d.isCancelledAt(p):
		return true
	case p.Context() != nil:
		return p.Noticed() && d.mayBeWrappedAs(p.Context())
	case p.Op == flow.Return && !p.Frame.Own && d.Frame.Inside(p.Frame):
		// Where the callee does not return the cancel function, the loss is its own.
		gives := func(result *flow.Value) bool { return p.Value(result).Holds(d.cancel) }
		return p.Frame.Gives(d.cancel) && !slices.ContainsFunc(p.Args, gives)
	}
	return false
}

// isCancelledAt reports whether the path has come to a call of the context's cancel function, or of an ancestor's.
func (d *derivation) isCancelledAt(p *flow.Path) bool {
	if p.Op != flow.Cancel && p.Op != flow.Call || p.Obj == nil {
		return false
	}
	// Of several objects, the one whose field is called may be the one with the cancel function.
	mayOwn := func(owner *flow.Value) bool { return owner.Kind == flow.Choice && owner.Holds(d.cancel) }
	ends := func(fn *flow.Value) bool {
		if fn.Kind == flow.Func {
			return fn.Holds(d.cancel) // a wrapper that was not looked into, as one kept from an earlier pass is not
		}
		return fn.Kind == flow.CancelFunc && lifetime.Descends(d.Obj, fn.Args[0])
	}
	return slices.ContainsFunc(p.Obj.Owners()[1:], mayOwn) || slices.ContainsFunc(p.Value(p.Obj).Alts(), ends)
}

// defers reports whether the path has come to a defer of the cancel function itself, which runs at every return.
func (d *derivation) defers(p *flow.Path) bool {
	return p.Op == flow.Defer && p.Val != nil && p.Value(p.Val) == d.cancel
}

// mayBeWrappedAs reports whether ctx wraps the context, or is what an unseen call made of it, and so most likely ends with it.
func (d *derivation) mayBeWrappedAs(ctx *flow.Value) bool {
	return slices.ContainsFunc(ctx.Alts(), func(alt *flow.Value) bool {
		return (alt.Kind == flow.Related || alt.Kind == flow.Object) && lifetime.Descends(alt, d.Obj)
	})
}

// ownFrame returns the call of the function's own code in which an event happens.
func ownFrame(n *flow.Node) *flow.Frame {
	if entered := n.Frame.Entered(); entered != nil {
		return entered.Caller
	}
	return n.Frame
}

// work returns a goroutine that runs under the context, or nil.
func (d *derivation) work() *flow.Task {
	if work := lifetime.WorkUnder(d.Obj); len(work) > 0 {
		return work[0]
	}
	return nil
}

// derivesAt returns the events that make a context and its cancel function for one call in the function.
func derivesAt(g *flow.Graph, site token.Pos) []*flow.Node {
	type question struct{}
	return flow.Remember(g, question{}, func() map[token.Pos][]*flow.Node {
		bySite := map[token.Pos][]*flow.Node{}
		for _, n := range g.All(flow.Derive) {
			if n.Model.Effect == models.Derive {
				bySite[n.Site()] = append(bySite[n.Site()], n)
			}
		}
		return bySite
	})[site]
}
