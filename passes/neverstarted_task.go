package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// exitsEarly reports a task that can return before it has arranged to give the claim back.
func (h handOff) exitsEarly() bool {
	if h.carriers[0].Mode == flow.Goroutine && anyOf(h.claim.OwnReturns(), h.carriers[0].Origin.Precedes) {
		return false
	}
	for _, task := range h.carriers {
		if task.Mode == flow.Escaped && task.Origin.Op != flow.Send {
			continue
		}
		parentGivesBack := task.Parent() != h.claim.Task && len(h.claim.Returns(task.Parent())) > 0
		if parentGivesBack || h.claim.Kind == lifetime.Entry && len(h.carriers) > 1 {
			continue
		}
		cleanups := h.claim.Returns(task)
		isRival := func(other *flow.Task) bool { return other != task && !other.Under(task) }
		if cleanups[0].Loop != nil || slices.ContainsFunc(h.carriers, isRival) && h.claim.Kind != lifetime.Count {
			continue
		}
		exit := flow.From(task.Entry).Search(lifetime.IsExit, func(p *flow.Path) bool {
			return h.mayGiveBack(h.claim, p.Node) || p.AssumesNil(h.claim.On) || p.Task == task && slices.ContainsFunc(h.carriers, func(t *flow.Task) bool {
				return t != task && t.Under(task) && lifetime.HandsOver(p.Node, t) && p.Node != task.Origin
			})
		})
		if exit == nil || !h.claim.On.Local() && h.endsProcess(h.claim.Task) {
			continue
		}
		fork := forkFrom(exit.Nodes(), cleanups)
		if fork == nil || !lifetime.Branches(fork) || lifetime.ReadsOwnState(fork) || fork.Op == flow.Send {
			continue
		}
		if !flow.Own(h.claim.Node, fork) || !h.isAwaited() || exit.Passes(h.endsOwner) {
			continue
		}
		if h.claim.Kind == lifetime.Resource && fork.Op == flow.Assume && !fork.AssumesFailure() {
			continue // a task that succeeds often hands it on
		}
		if h.claim.Kind == lifetime.Entry && (fork.Wait != nil && !lifetime.Expires(fork) || fork.Op == flow.Assume && fork.Obj.Kind == flow.Received) {
			continue // an entry is often dropped only if nobody has come for it
		}
		testsEarlier := func(n *flow.Node) bool {
			return n.Op == flow.Assume && n.Obj.Before(task.Entry) && !isAssignedBy(task, n.Obj)
		}
		if testsEarlier(fork) || !h.claim.Dominates(task.Origin) && exit.Passes(testsEarlier) {
			continue // the same test may have decided whether it was taken
		}
		blame := fork
		if !lifetime.Near(fork) && fork.Frame != task.Frame() {
			if !fork.AssumesFailure() || cleanups[0].Frame != task.Frame() {
				continue
			}
			blame = outcome(exit) // where the task itself gives up, after the callee has failed
		} else if ret := lifetime.First(exit.Nodes(), func(n *flow.Node) bool {
			return n.Op == flow.Return && n.Frame == fork.Frame && fork.Dominates(n) && n.Local()
		}); ret != nil {
			blame = ret
		}
		h.report(blame.Pos(), "the task can end here before its cleanup, so %s %s", h.claimed(h.claim), consequence(h.claim)).
			step(h.claim.Node, "taken here").step(task.Origin, "the task is to give it back").
			step(blame, "but it can leave here").step(cleanups[0], "and skip this").
			advise("give it back in a defer at the top of the task").about(h.claim.Site()).strictIf(h.InTest || findsStopped(h.claim, fork) || !h.claim.Frame.Own && !fork.Local())
		return true
	}
	return false
}

// endsOwner reports whether, after n, the owner of what was claimed is finished, so that nobody will ask for it again.
func (h handOff) endsOwner(n *flow.Node) bool {
	if h.claim.Kind == lifetime.Entry {
		return n.Op == flow.Cancel && n.Obj.Kind == flow.Content
	}
	ctx := n.Context()
	if ctx == nil || ctx.Kind != flow.Content || h.claim.Wait == nil {
		return false
	}
	return anyOf(h.claim.Wait.Arms, func(arm *flow.Node) bool { return arm.Context() == ctx })
}

// stopped reports a callback that holds the cleanup and can be called off.
func (h handOff) stopped() bool {
	for _, task := range h.carriers {
		if !task.IsCallback() {
			continue
		}
		if task.Mode == flow.AfterDone && h.claim.Kind == lifetime.Resource && anyOf(task.Origin.Following(), h.usesResource) {
			continue // the callback closes it to interrupt its user
		}
		for _, stop := range h.stopsOf(task) {
			from := flow.From(stop)
			if len(stop.Results) > 0 {
				from = from.Granting(stop.Results[0], flow.Yes)
			}
			shows := func(p *flow.Path) bool { return p.Op == flow.Exit || h.claim.Retaken(p.Node) || p.Op == flow.Join }
			leak := from.Search(shows, func(p *flow.Path) bool { return h.makesUpFor(stop, task, p) })
			if leak == nil || !flow.Own(h.claim.Node, task.Origin) || !h.isAwaited() {
				continue
			}
			if anyOf(stop.Task.Nodes, func(n *flow.Node) bool { return h.claim.GivenBack(n) && n.Precedes(stop) }) {
				continue
			}
			h.report(stop.Pos(), "stopping the callback also stops its cleanup, so %s %s", h.claimed(h.claim), consequence(h.claim)).
				step(h.claim.Node, "taken here").step(h.claim.Returns(task)[0], "only the callback gives it back").
				step(stop, "this can keep the callback from running").
				advise("give it back when the stop returns true").about(h.claim.Site()).
				strictIf(h.InTest || h.claim.Kind == lifetime.Entry)
			return true
		}
	}
	return false
}

func (h handOff) usesResource(n *flow.Node) bool {
	return n.Op == flow.Call && n.Model == (models.Model{}) && n.Carries(h.claim.On)
}

// makesUpFor reports whether a path from the stop of a callback sees to the claim in some other way.
func (h handOff) makesUpFor(stop *flow.Node, callback *flow.Task, p *flow.Path) bool {
	if h.claim.GivenBack(p.Node) || decided(p) {
		return true
	}
	callsIt := p.Op == flow.Call && p.Obj.Matches(callback.Func)
	rearms := p.Op == flow.StartTimer && p.Obj.Matches(stop.Obj) && p.Model.Effect == models.ResetTimer
	return callsIt || rearms || lifetime.Unseen(p.Node) && h.leadsTo(p.Node, h.claim.On, h.claim.Undoes)
}

// stopsOf returns the events, anywhere in the package, that can call off a callback.
func (h handOff) stopsOf(task *flow.Task) []*flow.Node {
	handle := task.Origin.Obj
	if task.Mode == flow.AfterDone {
		handle = task.Origin.Results[0]
	}
	isStop := func(n *flow.Node) bool { return n.Op == flow.StopTimer || n.Op == flow.Call && n.Obj != nil }
	stops := lifetime.Filter(h.Nodes, func(n *flow.Node) bool { return isStop(n) && n.Obj.Matches(handle) && !n.Task.Under(task) })
	for _, home := range handle.Homes() {
		events, _ := h.Package.Events(home)
		stops = append(stops, lifetime.Filter(events, func(n *flow.Node) bool {
			return isStop(n) && n.Graph().Func != h.Func && n.Frame.Own && h.hasLastWord(n.Graph())
		})...)
	}
	return stops
}

// dropped reports cleanup in a task that its pool may accept and never run.
func (h handOff) dropped() bool {
	launch := h.carriers[0].Origin
	if !lifetime.MayDrop(launch) || !flow.Own(h.claim.Node, launch) || !h.isAwaited() {
		return false
	}
	h.report(launch.Site(), "%s can drop the task unrun, and then %s %s", h.callee(launch.Site()), h.claimed(h.claim), consequence(h.claim)).
		step(h.claim.Node, "taken here").step(launch, "the pool skips tasks once it is stopped or cancelled").
		step(h.claim.Returns(h.carriers[0])[0], "only the task gives it back").
		advise("wait for the task through the pool, and give it back there").about(h.claim.Site()).strictIf(h.InTest)
	return true
}

// isAssignedBy reports whether v is what a variable holds that the task itself assigns.
func isAssignedBy(task *flow.Task, v *flow.Value) bool {
	return v.Kind == flow.Content && v.Class == sketch.Error && anyOf(v.Args[0].Stores(), func(store *flow.Node) bool { return store.Task == task })
}

// refusedUnseen reports a task that goes to unseen code whose one result can only say whether it has taken the task.
func (h handOff) refusedUnseen() bool {
	task := h.carriers[0]
	launch := task.Origin
	if h.claim.Kind > lifetime.Count || !h.claim.Frame.Own || task.Mode != flow.Escaped || len(h.carriers) > 1 || !isOffer(launch, task) || launch.Task != h.claim.Task {
		return false
	}
	answer, refusal := launch.Results[0], flow.No
	if answer.Class == sketch.Error {
		refusal = flow.Yes
	}
	leak := flow.From(launch).Granting(answer, refusal).Search(h.showsLeak, func(p *flow.Path) bool {
		return h.passes(p.Node) || h.mayGiveBack(h.claim, p.Node)
	})
	if leak == nil {
		return false
	}
	h.report(launch.Pos(), "when %s refuses the task, %s %s", h.callee(launch.Pos()), h.claimed(h.claim), consequence(h.claim)).
		step(h.claim.Node, "taken here").step(launch, "this can be refused").
		step(h.claim.Returns(task)[0], "and only the task gives it back").
		advise("give it back if this fails").about(h.claim.Site()).strictIf(h.InTest)
	return true
}

// isOffer reports whether n passes a function that gives nothing to a method of an interface that gives only an error or a bool.
func isOffer(n *flow.Node, task *flow.Task) bool {
	return n.Op == flow.Call && n.Frame.Own && n.Flags&sketch.Invoke != 0 && n.Model == (models.Model{}) &&
		len(n.Results) == 1 && (n.Results[0].Class == sketch.Error || n.Results[0].Class == sketch.Bool) &&
		slices.Contains(n.Args, task.Func) && task.Seen() && len(task.Frame().Func.Results) == 0
}
