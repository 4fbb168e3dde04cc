package expiredctx

import (
	"go/token"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
)

// unlock is the deferred release of a lock or lease, under the context whose end may have cut short the work that it guards.
var unlock = judge.Form{
	Name: "unlock",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		reported := map[token.Pos]bool{} // a deferred call is an event at each return
		for _, release := range lifetime.Filter(f.Nodes, isDeferredUnlock) {
			for _, ctx := range startedOn(release) {
				work := guardedWork(release, ctx)
				if work == nil || reported[release.Site()] {
					continue
				}
				path := flow.From(work).Supposing(ctx).Reach(release, nil)
				need := needIn(f, release)
				if path == nil || need == nil || freesMutex(f, release) && !isRemoteRelease(need) {
					continue
				}
				reported[release.Site()] = true
				f.Suspect(release.Site(), "%s runs under %s, so if that ends during the work it gives up at once and the lock stays held", f.Callee(release.Site()), f.ContextName(ctx)).
					StepAt(work.Site(), "the context can end during this").StepAt(need.Pos(), "and this needs a live one").Advise(adviseDetaching).
					Along(path).Needs(f.CanEnd(ctx, judge.MidRun), f.Heeds(release), f.StaysHeld(release)).UnlessMeant(release)
			}
		}
	},
}

func isDeferredUnlock(n *flow.Node) bool {
	if n.Op != flow.Call || n.Deferred == nil || !n.Deferred.Frame.Own {
		return false
	}
	return lifetime.StartsWork(n) && isThrough(n, models.Unlocks)
}

// guardedWork returns work under ctx that runs between the deferral of a release and the release, or nil.
func guardedWork(release *flow.Node, ctx *flow.Value) *flow.Node {
	if !lifetime.CanEnd(ctx) || !ctx.Before(release.Deferred) {
		return nil // a context that is made for the release has its own time
	}
	return lifetime.First(release.Deferred.Following(), func(n *flow.Node) bool {
		return n.Deferred == nil && lifetime.Watches(n, ctx) && n.Precedes(release)
	})
}

// needIn returns the call that needs the context of a release: in the package's helper, or else the release itself. It is nil if the helper has none.
func needIn(f *judge.Function, release *flow.Node) *flow.Node {
	helper := f.Package.Callee(release)
	if helper == nil {
		return release
	}
	isGiven := func(ctx *flow.Value) bool { return lifetime.FromCaller(ctx) != nil }
	return lifetime.First(helper.Nodes, func(n *flow.Node) bool { return slices.ContainsFunc(startedOn(n), isGiven) })
}

// freesMutex reports whether the deferred callee is in sight, and unlocks a mutex that its caller holds. That needs no context.
func freesMutex(f *judge.Function, release *flow.Node) bool {
	var body []*flow.Node
	if callee := release.Frame.Entered(); callee != nil {
		body = lifetime.Filter(f.Nodes, func(n *flow.Node) bool { return n.Frame.Inside(callee) })
	} else if helper := f.Package.Callee(release); helper != nil {
		body = helper.Nodes
	}
	return lifetime.Any(body, func(free *flow.Node) bool {
		takes := func(n *flow.Node) bool { return n.Op == flow.Lock && n.Obj.Matches(free.Obj) }
		return free.Op == flow.Unlock && !lifetime.Any(body, takes)
	})
}

// isRemoteRelease reports whether a call may give back a lock that is kept elsewhere, which a mutex only stands in front of.
func isRemoteRelease(call *flow.Node) bool {
	return call.Model.Has(models.Remote) || models.Unlocks(call.Name)
}
