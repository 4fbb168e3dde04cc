package uncancelled

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// abortonly is a kept cancel function that only a request to stop calls, although the work can end by itself.
var abortonly = judge.Form{
	Name: "abortonly",
	Harm: judge.Leak,
	Find: func(f *judge.Function) {
		for _, k := range unsettled(f) {
			finish := k.finish()
			if finish == nil {
				continue
			}
			k.suspect(k.store.Site(), nil, "%s is called only to abort the work, so when the work ends by itself its context %s", k.place, k.lingers()).
				Step(k.store, "the cancel function is kept here").
				Step(k.calls[0], "only this calls it").
				Step(lifetime.Outcome(finish), "the work can end here without it").
				Along(finish).
				Advise("call the cancel function too where the work ends, in the goroutine that does it")
		}
	},
}

// finish returns a path by which the work ends with its context live, or nil.
func (k *keeping) finish() *flow.Path {
	inClose := func(call *flow.Node) bool { return models.Member(call.Graph().Func.Name) == "Close" }
	switch {
	case !k.isOwn(), k.isNeverCalled(), k.blindRegistration() != nil, len(k.bareRemovals()) > 0:
		return nil // another form names the cause
	case !lifetime.CanEnd(k.parent()) && !k.Model.Has(models.Timed):
		return nil // with the work gone, nothing refers to the context
	case lifetime.Any(k.calls, inClose):
		return nil // that is called however the work ends
	}
	start := k.startOfWork()
	if start == nil {
		return nil
	}
	return flow.From(start).Search(lifetime.IsExit, func(p *flow.Path) bool {
		expires := lifetime.Expires(p.Node) && p.Context() != nil
		return expires || p.Ended(k.Obj) || p.Op == flow.Call && k.callsIn(p.Name)
	})
}

// startOfWork returns the event from which all that is done under the context is in sight, or nil.
func (k *keeping) startOfWork() *flow.Node {
	keepsContext := func(n *flow.Node) bool { return n.Op == flow.Store && n.Val == k.Obj && n.Home() != "" }
	switch work := k.work(); {
	case work != nil && work != k.Task:
		if k.isAwaitedWithoutCancel(work) {
			return work.Entry
		}
		if !lifetime.Any(k.Task.Nodes, keepsContext) {
			return k.joinOf(work)
		}
	case lifetime.Any(k.Task.Nodes, keepsContext):
	case k.Task.Mode == flow.Goroutine, k.worksInPlace():
		return k.store
	}
	return nil
}

// joinOf returns the arm by which the function itself sees that the only work under the context has no more use for it, or nil.
func (k *keeping) joinOf(work *flow.Task) *flow.Node {
	if len(lifetime.WorkUnder(k.Obj)) > 1 || len(work.Descendants()) > 0 || k.Loop != nil {
		return nil
	}
	usesContext := func(n *flow.Node) bool { return lifetime.MayWatch(n, k.Obj) }
	return lifetime.First(k.store.Following(), func(arm *flow.Node) bool {
		if !arm.Frame.Own || !lifetime.Joins(arm, work) || lifetime.Any(arm.Following(), usesContext) {
			return false
		}
		// A signal that has nothing to say but that the work is over. One with a value may hand over something that runs on.
		signals := lifetime.Filter(work.Nodes, func(n *flow.Node) bool { return lifetime.Signals(n, arm) })
		return !lifetime.Any(signals, func(n *flow.Node) bool { return n.Op == flow.Send || lifetime.Any(n.Following(), usesContext) })
	})
}

// worksInPlace reports whether the function itself does the work under the context, and gets nothing from it that can go on using it.
func (k *keeping) worksInPlace() bool {
	uses := lifetime.Filter(k.f.Nodes[k.ID:], func(n *flow.Node) bool { return lifetime.MayWatch(n, k.Obj) })
	mayLast := func(result *flow.Value) bool { return result.Class != sketch.Error && result.Class != sketch.Slice }
	mayKeep := func(n *flow.Node) bool {
		switch {
		case n.Task != k.Task:
			return true
		case n.Op != flow.Call:
			return n.Op != flow.Recv
		}
		return !lifetime.Reports(n) && (lifetime.Failure(n) == nil || slices.ContainsFunc(n.Results, mayLast))
	}
	// Any other call may only start a service, which goes on under the context.
	isWholeWork := func(n *flow.Node) bool { return n.Op == flow.Recv || n.Loop != nil || n.Model.Has(models.Remote) }
	return k.Frame.Own && lifetime.Any(uses, isWholeWork) && !lifetime.Any(uses, mayKeep)
}

// isAwaitedWithoutCancel reports whether the package offers a way to see the work finish that does not cancel it.
func (k *keeping) isAwaitedWithoutCancel(work *flow.Task) bool {
	return lifetime.Any(lifetime.Filter(work.Nodes, lifetime.Is(flow.Close, flow.Send, flow.Subtract)), func(signal *flow.Node) bool {
		peers, _ := lifetime.Peers(k.f.Graph, signal.Obj)
		return lifetime.Any(peers, func(n *flow.Node) bool {
			g := n.Graph()
			if n.Wait == nil || !lifetime.Answers(signal, n) || n.Task.Mode != flow.Main {
				return false
			}
			return g.Func != k.f.Func && lifetime.HasLastWord(g) && !k.callsIn(g.Func.Name)
		})
	})
}
