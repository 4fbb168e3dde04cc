package passes

import (
	"go/token"
	"slices"
	"strings"
	"time"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// A keeping is a cancel function in a field, package variable or registry.
type keeping struct {
	derivation
	store *flow.Node
	place string       // as the user calls it
	calls []*flow.Node // anywhere in the package
}

// checkKeepers follows a cancel function that is kept for other functions to call.
func (d derivation) checkKeepers() {
	keepers := lifetime.Filter(d.Carrying(d.cancel), func(n *flow.Node) bool { return n.ID > d.ID && n.Home() != "" && n.Val.MayBe(d.cancel) })
	if len(keepers) != 1 || d.expiresSoon() || d.InTest || d.endsProcess(d.Task) {
		return
	}
	store := keepers[0]
	events, all := d.Package.Events(store.Home())
	cancelledHere := anyOf(d.Nodes, func(n *flow.Node) bool { return d.settlesKept(n, store) })
	variable := strings.TrimSuffix(store.Home(), "[]")
	if !all || d.Package.Object(variable) == nil || cancelledHere && store.Loop == nil {
		return
	}
	k := keeping{
		derivation: d,
		store:      store,
		place:      strings.TrimSuffix(models.Member(store.Home()), "[]"),
		calls:      lifetime.Filter(events, callsKept),
	}
	switch {
	case k.overwritten():
	case cancelledHere:
	case !flow.Own(d.Node, store):
		k.deleted()
	case k.replaced():
	case len(k.calls) == 0 || k.onlyReplaced():
		constructs := func(n *flow.Node) bool { return n.Op == flow.Store && n.Obj.Local() && n.Val.Kind == flow.CancelFunc }
		if store.Obj.Local() || !anyOf(events, constructs) { // the constructor is the place to say so
			k.neverCalled()
		}
	case k.deleted():
	default:
		k.onlyAborted()
	}
}

// expiresSoon reports whether the context is as good as a timer: it has no parent, and ends within seconds by itself.
func (d derivation) expiresSoon() bool {
	if d.Val == nil || lifetime.CanEnd(d.Obj.Args[0]) {
		return false
	}
	limit, constant := d.Val.Constant()
	return constant && time.Duration(limit) < 5*time.Second
}

// callsKept reports whether an event on a cancel function calls it, other than on a path that has not kept it.
func callsKept(n *flow.Node) bool {
	if n.Op == flow.Cancel && n.Obj.Kind == flow.CancelFunc && n.Task == n.Obj.Args[0].Node.Task {
		return anyOf(n.Obj.Keepers(), func(keeper *flow.Node) bool { return keeper.Home() != "" && keeper.Precedes(n) })
	}
	return n.Op == flow.Cancel || n.Op == flow.Call || n.Op == flow.Spawn
}

// settlesKept reports whether n, of the function that stores the cancel function, calls it or hands it on besides.
func (d derivation) settlesKept(n, store *flow.Node) bool {
	if lifetime.Cancels(n, d.Obj) && n.Task.Mode != flow.Escaped {
		indirect := n.Obj != d.cancel && (n.ID > d.ID || n.Loop != nil)
		if n.Task != store.Task || store.Precedes(n) || indirect {
			return true
		}
	}
	return lifetime.Releases(n) && n != store && (n.Val == d.cancel || slices.Contains(n.Args, d.cancel))
}

// onlyReplaced reports whether work runs under a context that nothing ends but the making of its successor.
func (k keeping) onlyReplaced() bool {
	return k.work() != nil && !lifetime.CanEnd(k.Obj.Args[0]) && !anyOf(k.calls, k.endsForGood)
}

func (k keeping) work() *flow.Task {
	if i := slices.IndexFunc(k.Tasks, k.runsUnder); i >= 0 {
		return k.Tasks[i]
	}
	return nil
}

// endsForGood reports whether a call of the cancel function can return without putting a new one in its place.
func (k keeping) endsForGood(call *flow.Node) bool {
	replaces := func(p *flow.Path) bool { return p.Home() == k.store.Home() && p.Val.Kind == flow.CancelFunc }
	return flow.From(call).Search(lifetime.IsExit, replaces) != nil || call.Task.Exit == nil
}

func (k keeping) neverCalled() {
	work, but := k.work(), ""
	if len(k.calls) > 0 {
		but = " except to replace it"
	}
	found := k.report(k.store.Site(), "nothing calls the cancel function kept in %s%s, so its context %s", k.place, but, k.lingers()).
		stepAt(k.Site(), "the context is made here").step(k.store, "its cancel function is kept here").
		advise("call it where its owner is closed or finishes").about(k.Site(), k.declared())
	if work != nil {
		found.step(work.Origin, "this goroutine is never told to stop")
	}
	found.strictIf((work == nil || k.isNeverRead()) && k.holdsNothing() || len(k.calls) > 0 && !k.store.Obj.Local())
}

// isNeverRead reports whether the context goes only to a field that no other function mentions.
func (k keeping) isNeverRead() bool {
	keepers := k.Obj.Keepers()
	if len(keepers) != 1 || keepers[0].Home() == "" || anyOf(k.Nodes, func(n *flow.Node) bool { return lifetime.Watches(n, k.Obj) }) {
		return false
	}
	users, all := k.Package.Users(keepers[0].Home())
	return all && len(users) == 1
}

// overwritten reports a store that can replace a cancel function that is still live.
func (k keeping) overwritten() bool {
	if k.store.Op != flow.Store || k.store.Obj.Local() || slices.ContainsFunc(k.store.Obj.Owners(), lifetime.IsElement) {
		return false
	}
	home, owner := k.store.Home(), k.store.Obj.Owners()
	holder := owner[len(owner)-1]
	if isReceiver := holder.Kind == flow.Param && holder.Int == 0; !isReceiver && holder.Kind != flow.Global {
		return false
	}
	keptThere := func(v *flow.Value) bool { return v.LivesAt(home) }
	isOwner := func(v *flow.Value) bool { return slices.Contains(owner, v) }
	guards := func(n *flow.Node) bool {
		switch {
		case n.Op == flow.Assume:
			return !k.followsNewInput(n) && n.Obj.DependsOn(func(v *flow.Value) bool {
				if v.Kind == flow.Global {
					return holder.Kind == flow.Global
				}
				return v.Kind == flow.FieldAddr && v.Root() == holder && n.Obj.Class != sketch.Error // a test of memory, not of the outcome of a call
			})
		case n.Op == flow.Share:
			return true
		case n.Op != flow.Store && (keptThere(n.Obj) || slices.ContainsFunc(n.Args, keptThere)):
			return true
		}
		mayStop := n.CalleeHas(sketch.Busy) || n.CalleeHas(sketch.Active) && !n.Frame.Own
		return n.Op == flow.Call && mayStop && slices.ContainsFunc(n.Args, isOwner)
	}
	var again *flow.Node
	if k.store.Loop != nil {
		repeat := flow.From(k.store).Reach(k.store, func(p *flow.Path) bool {
			return p.Op != flow.Assume && guards(p.Node) || p.Ended(k.Obj) && p.Node != k.store
		})
		testsOld := func(n *flow.Node) bool { return (n.Op == flow.Assume || n.Op == flow.Cancel) && keptThere(n.Obj) }
		if repeat == nil || !flow.Own(k.store, k.store.Loop.Head) || anyOf(k.store.Loop.Nodes(), testsOld) {
			return false
		}
		if lifetime.Above(k.store, func(n *flow.Node) bool { return n.Op == flow.Recv && lifetime.Awaits(n) && n.Loop != nil }) != nil && len(k.calls) > 1 {
			return false // whoever sends the message may have cancelled the old one
		}
		again = k.store.Loop.Head
	} else if !k.Frame.Own || k.Task.Mode != flow.Main || anyOf(k.Nodes[:k.store.ID], guards) || !k.calledRepeatedly(holder) {
		return false
	}
	k.report(k.store.Pos(), "%s is overwritten while it may hold a live cancel function, so the earlier context %s", k.place, k.lingers()).
		step(again, "this loop comes round again").step(k.store, "the earlier cancel function is lost here").
		advise("call the old %s, if it is not nil, before replacing it", k.place).about(k.Site()).
		strictIf(k.work() == nil && !lifetime.CanEnd(k.Obj.Args[0]))
	return true
}

// followsNewInput reports whether the store is for when a test finds an argument to be new, which says nothing of whether the old work runs.
func (k keeping) followsNewInput(test *flow.Node) bool {
	isInput := func(v *flow.Value) bool { return v.Kind == flow.Param && v.Class.Scalar() && v.Class != sketch.Bool }
	isEquality := test.Obj.Kind == flow.Compare && test.Obj.Int == int64(token.EQL)
	return isEquality && slices.ContainsFunc(test.Obj.Args, isInput) && test.Holds != test.Dominates(k.store)
}

// calledRepeatedly reports whether the function looks like one that is called
// for each new piece of work: it takes input, and either locks its receiver and is no run that its caller joins, or starts work.
func (k keeping) calledRepeatedly(holder *flow.Value) bool {
	isInput := func(arg *flow.Value) bool { return arg != holder && arg.Class != sketch.Context }
	if !slices.ContainsFunc(k.Task.Frame().Args, isInput) {
		return false
	}
	locks := lifetime.Above(k.store, lifetime.Is(flow.Lock)) != nil && !anyOf(k.Task.Nodes, func(n *flow.Node) bool { return n.Op == flow.Subtract && n.Obj.Kind == flow.Param })
	// One that takes only other objects is more often a step in setting up.
	isData := func(arg *flow.Value) bool {
		return arg.Class.Scalar() || arg.Class == sketch.Slice || k.work() != nil && k.work().Func == arg
	}
	isMethod := holder.Kind == flow.Param && k.IsExported() && slices.ContainsFunc(k.Task.Frame().Args, isData)
	answers := func(n *flow.Node) bool { return n.Op == flow.Send && n.Loop == nil } // the owner then serves one request
	return locks || isMethod && k.work() != nil && !lifetime.ReturnsError(k.Task.Frame()) && !anyOf(k.Task.Nodes, answers)
}

// holdsNothing reports whether the context has neither a place in a parent nor a timer.
func (k keeping) holdsNothing() bool {
	return !lifetime.CanEnd(k.Obj.Args[0]) && !k.Model.Has(models.Timed)
}

// onlyAborted reports work that can finish by itself, although only a request to stop it cancels its context.
func (k keeping) onlyAborted() {
	inClose := func(call *flow.Node) bool { return models.Member(call.Graph().Func.Name) == "Close" }
	keepsContext := func(n *flow.Node) bool { return n.Op == flow.Store && n.Val == k.Obj && n.Home() != "" }
	if k.holdsNothing() || anyOf(k.calls, inClose) {
		return
	}
	start := k.store
	if work := k.work(); work != nil && work != k.Task {
		if start = work.Entry; !k.awaitedWithoutCancel(work) {
			return
		}
	} else if k.Task.Mode != flow.Goroutine && !k.worksInPlace() || anyOf(k.Task.Nodes, keepsContext) {
		return
	}
	finish := flow.From(start).Search(lifetime.IsExit, func(p *flow.Path) bool {
		return p.Ended(k.Obj) || lifetime.Expires(p.Node) && p.Context() != nil || p.Op == flow.Call && k.mayReachCall(p.Node)
	})
	if finish == nil {
		return
	}
	k.report(k.store.Site(), "%s is called only to abort the work, so when the work ends by itself its context %s", k.place, k.lingers()).
		step(k.store, "the cancel function is kept here").step(k.calls[0], "only this calls it").
		step(outcome(finish), "the work can end here without it").
		advise("defer the cancel function in the goroutine that does the work").about(k.Site())
}

// worksInPlace reports whether the function itself does the work under the context, and gets nothing from it that can go on using it.
func (k keeping) worksInPlace() bool {
	uses := lifetime.Filter(k.Nodes[k.ID:], func(n *flow.Node) bool { return lifetime.MayWatch(n, k.Obj) })
	mayKeep := func(n *flow.Node) bool {
		mayLast := func(result *flow.Value) bool { return result.Class != sketch.Error && result.Class != sketch.Slice }
		return n.Task != k.Task || n.Op != flow.Recv && (n.Op != flow.Call || !lifetime.Reports(n) && (lifetime.Failure(n) == nil || slices.ContainsFunc(n.Results, mayLast)))
	}
	// Any other call may only start a service, which goes on under the context.
	isWholeWork := func(n *flow.Node) bool { return n.Op == flow.Recv || n.Loop != nil || n.Model.Has(models.Remote) }
	return k.Frame.Own && anyOf(uses, isWholeWork) && !anyOf(uses, mayKeep)
}

// mayReachCall reports whether n calls, unseen, a function that calls the cancel function.
func (k keeping) mayReachCall(n *flow.Node) bool {
	return anyOf(k.calls, func(call *flow.Node) bool { return call.Graph().Func.Name == n.Name })
}

// awaitedWithoutCancel reports whether the package offers a way to see the work finish that does not cancel it.
func (k keeping) awaitedWithoutCancel(work *flow.Task) bool {
	for _, signal := range lifetime.Filter(work.Nodes, lifetime.Is(flow.Close, flow.Send, flow.Subtract)) {
		events, _ := lifetime.Peers(k.checker.Graph, signal.Obj)
		if anyOf(events, func(n *flow.Node) bool {
			g := n.Graph()
			awaits := n.Wait != nil && lifetime.Answers(signal, n)
			if !awaits || g.Func == k.Func || n.Task.Mode != flow.Main {
				return false
			}
			return k.hasLastWord(g) && !anyOf(k.calls, func(call *flow.Node) bool { return call.Graph() == g })
		}) {
			return true
		}
	}
	return false
}

// declared returns where the field or variable that keeps the cancel function is declared.
func (k keeping) declared() token.Pos {
	return k.Package.Object(strings.TrimSuffix(k.store.Home(), "[]")).Pos()
}
