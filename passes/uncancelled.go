package passes

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/syntax"
)

func init() { unported["uncancelled"] = checkUncancelledRule }

// checkUncancelledRule reports a context that is created and never cancelled.
func checkUncancelledRule(c *checker) {
	for _, derive := range c.All(flow.Derive) {
		deferredByCallee := derive.Deferred != nil && !derive.Frame.Own
		if derive.Model.Effect != models.Derive || !derive.Task.Frame().Own || deferredByCallee {
			continue
		}
		d := derivation{checker: c, Node: derive, cancel: derive.Results[1]}
		if !d.lost() && !d.lostByTask() {
			d.checkKeepers()
		}
	}
}

// A derivation is the making of a context, and its cancel function.
type derivation struct {
	*checker
	*flow.Node
	cancel *flow.Value
}

// lost reports a path on which the cancel function is neither called nor handed on.
func (d derivation) lost() bool {
	if d.deferredAtOnce() || !d.reachesOwnCode() || d.sharedBefore() {
		return false
	}
	lost := flow.From(d.Node).Search(func(p *flow.Path) bool {
		return p.Op == flow.Exit && !d.endsProcess(d.Task) || p.Node == d.Node
	}, d.settles)
	if lost == nil {
		return false
	}
	name := d.contextName(d.Obj)
	deferral := lost.Last(func(p *flow.Path) bool { return p.Op == flow.Defer && p.Carries(d.cancel) })
	var found *draft
	switch {
	case lost.Node == d.Node && (d.coveredAfterLoop(lost) || d.cancelledByNextPass()):
		return false
	case lost.Node == d.Node && deferral != nil:
		if !d.endless(lost) {
			return false
		}
		found = d.report(deferral.Site(), "the deferred cancel of %s waits for the loop to end, so contexts pile up with every pass", name).
			stepAt(d.Site(), "each pass makes a new context").step(deferral.Node, "and leaves it live until the function returns").
			advise("cancel at the end of each pass, or move the loop's body into a function of its own")
	case d.discarded():
		found = d.report(d.Site(), "the cancel function of %s is discarded, so the context %s", name, d.lingers()).
			stepAt(d.Site(), "%s is made here", name).step(outcome(lost), "and is still live here").
			advise("%s", cancelAdvice(d.source, d.Node)).fix("Defer the cancel function", deferCancel(d.source, d.Node))
	case lost.Node == d.Node:
		found = d.report(d.Site(), "the cancel function of %s is replaced by the next pass before it is called, so the context %s", name, d.lingers()).
			stepAt(d.Site(), "each pass makes a new context").
			step(lastBranch(lost), "this path repeats the loop without cancelling it").
			advise("cancel the old context before making the next")
	default:
		found = d.report(outcome(lost).Pos(), "%s is not cancelled on this path, so it %s", name, d.lingers()).
			stepAt(d.Site(), "%s is made here", name).
			step(lastBranch(lost), "this way leads past every call of its cancel function").
			step(outcome(lost), "the function returns with it still live").
			advise("%s", cancelAdvice(d.source, d.Node)).fix("Defer the cancel function", deferCancel(d.source, d.Node))
	}
	owned := anyOf(d.cancel.Keepers(), func(keeper *flow.Node) bool { return keeper.Home() != "" })
	testsTheLibrary := strings.TrimSuffix(d.source.Types.Path(), "_test") == models.PackageOf(d.Name)
	blatant := d.Frame.Own && d.discarded() && !testsTheLibrary
	found.about(d.Site()).strictIf(d.InTest && !blatant || d.isHarmless(lost) || !blatant && d.restsOnState(lost) || d.isMeantToLast(lost)).
		strictIf(owned && (!d.costly(lost) || !d.Frame.Own && !d.isDuplicate(lost) && (!d.settledElsewhere() || !d.leavesWork(lost) && !lost.Passes(lifetime.Is(flow.Default)))))
	return true
}

// lostByTask reports a goroutine that alone has the cancel function, and can return before it has deferred it.
func (d derivation) lostByTask() bool {
	if d.deferredAtOnce() || !d.Frame.Own {
		return false
	}
	uses := lifetime.Filter(d.Carrying(d.cancel), func(n *flow.Node) bool { return n.Op == flow.Defer || lifetime.Releases(n) })
	if len(uses) != 1 || uses[0].Op != flow.Defer || uses[0].Task.Mode != flow.Goroutine || uses[0].Task.Parent() != d.Task {
		return false
	}
	deferral := uses[0]
	if anyOf(d.On(d.cancel), func(n *flow.Node) bool { return n.Task != deferral.Task && deferral.Task.Origin.Precedes(n) }) {
		return false
	}
	lost := flow.From(deferral.Task.Entry).Search(lifetime.IsExit, func(p *flow.Path) bool {
		return p.Node == deferral || d.settles(p) || p.AssumesNil(d.cancel)
	})
	if lost != nil {
		d.report(outcome(lost).Pos(), "%s is not cancelled on this path, so it %s", d.contextName(d.Obj), d.lingers()).
			stepAt(d.Site(), "%s is made here", d.contextName(d.Obj)).step(outcome(lost), "its goroutine can return here").
			step(deferral, "before it gets to this").
			advise("defer the cancel function at the top of the goroutine").about(d.Site()).strictIf(d.InTest || !d.costly(lost) && !d.Model.Has(models.Timed))
	}
	return lost != nil
}

// deferredAtOnce recognises the usual form, which needs no search.
func (d derivation) deferredAtOnce() bool {
	if len(d.Next) != 1 {
		return false
	}
	n := d.Next[0]
	for n.Op == flow.Store && len(n.Next) == 1 {
		n = n.Next[0]
	}
	return n.Op == flow.Defer && n.Val == d.cancel && n.Loop == nil
}

// reachesOwnCode reports whether the function under check is the one that must see to the cancel function.
func (d derivation) reachesOwnCode() bool {
	entered := d.Frame.Entered()
	if entered == nil {
		return true
	}
	return entered.Gives(d.cancel) ||
		anyOf(d.cancel.Keepers(), func(keeper *flow.Node) bool { return keeper.Obj.Local() && keeper.Obj.Root().Frame.Own })
}

// sharedBefore reports whether the cancel function goes to a place that other code can already reach.
func (d derivation) sharedBefore() bool {
	return anyOf(d.Carrying(d.cancel), func(n *flow.Node) bool {
		inOuterVariable := n.Task == d.Task && n.Op == flow.Store && n.Obj.Local() && n.Obj.Root().Before(d.Task.Entry)
		return inOuterVariable || n.ID < d.ID && d.handsOn(n)
	})
}

func (d derivation) handsOn(n *flow.Node) bool {
	return n.Carries(d.cancel) && (lifetime.Releases(n) && !onlyConfigures(n) || n.Op == flow.Spawn && d.mayCancel(n.Started))
}

// onlyConfigures reports whether n calls, with plain values, a method of an object made in sight that neither waits, signals nor calls back.
func onlyConfigures(n *flow.Node) bool {
	if n.Op != flow.Call || len(n.Args) < 2 || n.CalleeHas(sketch.Active) || n.Args[0].Kind != flow.Object {
		return false
	}
	return n.Name == n.Args[0].Type()+"."+models.Member(n.Name) &&
		!slices.ContainsFunc(n.Args[1:], func(arg *flow.Value) bool { return !arg.Class.Scalar() })
}

// mayCancel reports whether a task calls the cancel function or passes it on.
func (d derivation) mayCancel(task *flow.Task) bool {
	return anyOf(lifetime.Nodes(task), func(n *flow.Node) bool {
		return lifetime.Cancels(n, d.Obj) && !d.onlyRelays(n) || lifetime.Releases(n) && n.Carries(d.cancel)
	})
}

// settles reports whether the path ends the context, or makes that another's job.
func (d derivation) settles(p *flow.Path) bool {
	ended := p.Node != d.Node && p.Ended(d.Obj) && !d.Model.Has(models.Signals)
	if ended || d.handsOn(p.Node) {
		return true
	}
	if ctx := p.Context(); ctx != nil && p.Noticed() && d.mayBeWrappedAs(ctx) {
		return true
	}
	if p.Op == flow.Return && !p.Frame.Own && d.Frame.Inside(p.Frame) && p.Frame.Gives(d.cancel) {
		// Where the callee does not return the cancel function, the loss is its own.
		return !slices.ContainsFunc(p.Args, func(result *flow.Value) bool { return p.Value(result).Holds(d.cancel) })
	}
	if p.Op != flow.Cancel && p.Op != flow.Call || p.Obj == nil {
		return false
	}
	// Of several objects, the one whose field is called may be the one with the cancel function.
	if slices.ContainsFunc(p.Obj.Owners()[1:], func(owner *flow.Value) bool { return owner.Kind == flow.Choice && owner.Holds(d.cancel) }) {
		return true
	}
	return slices.ContainsFunc(p.Value(p.Obj).Alts(), func(fn *flow.Value) bool {
		return fn.Kind == flow.CancelFunc && lifetime.Descends(d.Obj, fn.Args[0])
	})
}

// mayBeWrappedAs reports whether ctx wraps the context, or is what an unseen call made of it, and so most likely ends with it.
func (d derivation) mayBeWrappedAs(ctx *flow.Value) bool {
	return slices.ContainsFunc(ctx.Alts(), func(alt *flow.Value) bool {
		return (alt.Kind == flow.Related || alt.Kind == flow.Object) && lifetime.Descends(alt, d.Obj)
	})
}

// coveredAfterLoop reports whether a loop is short, and a parent's cancel follows it on every path.
func (d derivation) coveredAfterLoop(repeat *flow.Path) bool {
	parent := d.Obj.Args[0]
	if d.endless(repeat) || parent.Kind != flow.Derived {
		return false
	}
	cancelsParent := func(n *flow.Node) bool { return lifetime.Cancels(n, parent) }
	return repeat.Search(lifetime.IsExit, at(cancelsParent)) == nil
}

// cancelledByNextPass reports whether a loop makes each context first, and then cancels the one that it has kept from before.
func (d derivation) cancelledByNextPass() bool {
	return anyOf(d.Loop.Nodes(), func(n *flow.Node) bool {
		return lifetime.Cancels(n, d.Obj) && n.Obj != d.cancel && n.Deferred == nil && d.Dominates(n)
	})
}

// endless reports whether a path repeats a loop that has no bound on its passes.
func (d derivation) endless(repeat *flow.Path) bool {
	once := lifetime.Above(d.Node, func(n *flow.Node) bool {
		if n.Loop == nil || n.Loop != d.Loop {
			return false
		}
		if n.Op == flow.Assume && n.Holds && n.Obj.Kind == flow.Compare && n.Obj.Args[0].Kind == flow.Content {
			return anyOf(n.Obj.Args[0].Args[0].Stores(), n.Dominates) // a state that its own case moves on from
		}
		firesOnce := n.Timer() != nil && !n.Periodic() && !d.Loop.Renews(n.Timer())
		return firesOnce && !lifetime.AnyBelow(n, lifetime.Is(flow.StartTimer))
	})
	return once == nil && repeat.Passes(func(n *flow.Node) bool { return n.Op == flow.Again && !lifetime.HasEnd(n.Loop) })
}

func (d derivation) discarded() bool {
	isBlank := func(target ast.Expr) bool { return syntax.IsBlank(target) && d.source.IsFunction(target) }
	uses := func(n *flow.Node) bool {
		return n.Frame.Own && (n.Obj == d.cancel || n.Op != flow.Return && n.Carries(d.cancel))
	}
	return slices.ContainsFunc(d.source.Targets(d.Site()), isBlank) && !anyOf(d.Nodes[d.ID:], uses)
}

// runsUnder reports whether task is a goroutine that watches the context.
func (d derivation) runsUnder(task *flow.Task) bool {
	watches := func(n *flow.Node) bool { return lifetime.MayWatch(n, d.Obj) }
	return task != nil && task.Mode == flow.Goroutine && anyOf(lifetime.Nodes(task), watches)
}

// lingers says what a context that is not cancelled does.
func (d derivation) lingers() string {
	switch {
	case d.Model.Has(models.Signals):
		return "goes on capturing signals"
	case d.Model.Has(models.Timed):
		return "stays live until its deadline"
	case lifetime.CanEnd(d.Obj.Args[0]):
		return "stays live until its parent ends"
	}
	return "never ends"
}

// lastBranch returns the last choice on a path that the user's own code shows, or nil.
func lastBranch(p *flow.Path) *flow.Node {
	if q := p.Last(func(q *flow.Path) bool { return lifetime.Branches(q.Node) && q.Frame.Own && q.Local() }); q != nil {
		return q.Node
	}
	return nil
}
