package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/flow"
	"github.com/cancellint/cancellint/internal/lifetime"
	"github.com/cancellint/cancellint/internal/models"
	"github.com/cancellint/cancellint/internal/sketch"
)

// neverStarted reports cleanup that lives in a task that may never run.
func neverStarted(c *checker) {
	for _, claim := range c.claims() {
		if h := (handOff{c, claim, claim.Carriers()}); !h.check() {
			c.checkQueued(claim)
		}
	}
	c.checkReplies()
}

// A handOff is a claim, and the tasks that are to give it back.
type handOff struct {
	*checker
	claim    lifetime.Claim
	carriers []*flow.Task
}

func (h handOff) check() bool {
	if len(h.carriers) == 0 {
		return false
	}
	cleanups := h.claim.Returns(h.carriers[0])
	isReceived := func(v *flow.Value) bool { return v.Kind == flow.Received }
	first := cleanups[0]
	removesReceived := h.claim.Kind == lifetime.Entry && len(first.Args) > 0 && first.Args[0].DependsOn(isReceived)
	if removesReceived && first.Task.Mode == flow.Goroutine {
		return false // a worker removes the entries of whatever it takes from a queue
	}
	if !flow.Own(h.claim.Node, first) || !anyOf(cleanups, lifetime.Owed) {
		return false
	}
	return h.skipped() || h.exitsEarly() || h.stopped() || h.dropped()
}

func (h handOff) passes(n *flow.Node) bool {
	return slices.ContainsFunc(h.carriers, func(task *flow.Task) bool { return lifetime.HandsOver(n, task) })
}

// consequence says what becomes of a claim that is never given back.
func consequence(claim lifetime.Claim) string {
	return map[lifetime.Kind]string{
		lifetime.Permit: "is never released", lifetime.Slot: "is never freed", lifetime.Tally: "never comes down",
		lifetime.Count: "never reaches zero", lifetime.Lock: "is never released", lifetime.Entry: "is never removed",
		lifetime.Resource: "is never closed",
	}[claim.Kind]
}

// skipped reports a path from the claim that neither starts the task nor gives the claim back.
func (h handOff) skipped() bool {
	start, loop := h.claim.Node, h.carriers[0].Origin.Loop
	for task := h.carriers[0]; task.Parent() != h.claim.Task; loop = task.Origin.Loop {
		task = task.Parent()
	}
	inBulk := loop != nil && !loop.Contains(start)
	if inBulk && h.claim.Kind == lifetime.Count {
		if n, constant := h.claim.Val.Constant(); loop.Bound != h.claim.Val && (!constant || n != 1) {
			return false
		}
		if loop.Bound == h.claim.Val {
			start = loop.Head
		}
	} else if _, known := h.claim.Amount(); inBulk && loop.Counted || !known {
		return false
	}
	groups := [][]*flow.Task{h.carriers}
	if n, _ := h.claim.Amount(); n > 1 && int(n) == len(h.carriers) {
		groups = slices.Collect(slices.Chunk(h.carriers, 1))
	}
	for _, h.carriers = range groups {
		if leak := h.leakFrom(start); leak != nil {
			return h.reportLeak(h.claim, leak, h.claim.Returns(h.carriers[0])[0], h.passes)
		}
	}
	return false
}

// leakFrom returns a path to where it shows that the claim was kept, or nil.
func (h handOff) leakFrom(start *flow.Node) *flow.Path {
	settles := func(p *flow.Path) bool {
		startsOtherwise := !p.Frame.Own && (p.Op == flow.Spawn || p.Op == flow.Call && p.CalleeHas(sketch.Active))
		return h.passes(p.Node) || h.mayGiveBack(h.claim, p.Node) || startsOtherwise || p.Op == flow.Send && p.Val.Class.Callable()
	}
	from := h.claim.Held()
	if start.Op == flow.Head {
		repeats := func(p *flow.Path) bool { return p.Op == flow.Again && p.Loop == start.Loop }
		settlesOrLeaves := func(p *flow.Path) bool { return settles(p) || !start.Loop.Contains(p.Node) }
		if from = flow.From(start).Search(repeats, settlesOrLeaves); from == nil {
			return nil
		}
		settles = func(p *flow.Path) bool { return p.Op == flow.Subtract }
	}
	leak := from.Search(func(p *flow.Path) bool {
		return p.Op == flow.Exit || p.Node == h.claim.Node || p.Op == flow.Join && p.Obj.MayBe(h.claim.On)
	}, settles)
	if leak == nil || !h.missed(h.claim, leak) {
		return nil
	}
	return leak
}

// mayGiveBack reports whether n gives a claim back, or calls unseen code that can.
func (c *checker) mayGiveBack(claim lifetime.Claim, n *flow.Node) bool {
	switch {
	case claim.GivenBack(n) || n.Op == flow.Wait && anyOf(n.Arms, claim.GivenBack):
		return true
	case claim.Kind == lifetime.Resource && n.Op != flow.Call:
		return lifetime.Releases(n) && n.Carries(claim.On)
	case n.Op == flow.Call && n.Model.Has(models.Decides):
		return true
	}
	unseen := lifetime.Unseen(n) || n.Op == flow.Spawn && !n.Started.Seen()
	if !unseen || n.Model != (models.Model{}) {
		return false
	}
	if claim.Kind != lifetime.Resource && (n.Carries(claim.On) || n.Carries(claim.On.Root()) && claim.On.Local()) {
		return true
	}
	return c.leadsTo(n, claim.On, claim.Undoes)
}

// leadsTo reports whether a call that was not looked into may act on v in a way that pick picks.
func (c *checker) leadsTo(call *flow.Node, v *flow.Value, pick func(*flow.Node) bool) bool {
	if call.Name == "" || !call.CalleeHas(sketch.Active) || models.PackageOf(call.Name) != models.PackageOf(c.Func.Name) {
		return false
	}
	if c.Package.Reaches(call.Name, c.Func.Name) {
		return false // it starts over, and takes anew what it gives back
	}
	events, _ := lifetime.Peers(c.Graph, v)
	return anyOf(events, func(n *flow.Node) bool {
		return pick(n) && c.Package.Reaches(call.Name, n.Graph().Func.Name)
	})
}

// missed reports whether anything will feel the want of a claim that the path keeps.
func (c *checker) missed(claim lifetime.Claim, leak *flow.Path) bool {
	if leak.Op == flow.Exit && c.endsProcess(claim.Task) {
		return false
	}
	goesOn := leak.Op != flow.Exit
	if goesOn && claim.Kind != lifetime.Count || leak.Op == flow.Join {
		return true
	}
	if shared := !claim.On.Local() || claim.On.Root().Before(claim.Task.Entry); shared {
		return true
	}
	waits := func(n *flow.Node) bool { return n.Op == flow.Join && n.Obj.MayBe(claim.On) }
	if goesOn && leak.Search(at(waits), nil) != nil {
		return true
	}
	waitsBeside := func(n *flow.Node) bool {
		if n.Task == claim.Task || !waits(n) {
			return false
		}
		start := n.Task.Origin
		return goesOn || start.Dominates(claim.Node) || leak.Passes(func(m *flow.Node) bool { return m == start })
	}
	returnsIt := func(p *flow.Path) bool { return p.Ends() && p.Carries(claim.On.Root()) }
	return anyOf(c.Nodes, waitsBeside) || leak.Last(returnsIt) != nil
}

// reportLeak reports a path that misses the hand-off, and whether it is a matter for this function.
func (c *checker) reportLeak(claim lifetime.Claim, leak *flow.Path, cleanup *flow.Node, passes func(*flow.Node) bool) bool {
	handOffs := lifetime.Filter(claim.Task.Nodes, passes)
	fork := lifetime.First(leak.Nodes()[1:], func(n *flow.Node) bool { return !anyOf(handOffs, n.Precedes) })
	if fork == nil || !lifetime.Branches(fork) {
		return false
	}
	own := flow.Own(claim.Node, fork) || cleanup.Graph() == c.Graph && flow.Own(claim.Node, cleanup)
	if !own || !claim.Task.Frame().Own {
		return false
	}
	blame := fork.Site()
	if ret := outcome(leak); ret.Op == flow.Return && fork.Dominates(ret) && ret.Frame.Own {
		blame = ret.Pos()
	}
	optional := false
	if fork.Op == flow.Assume && fork.Obj.Class != sketch.Error {
		optional = claim.Kind == lifetime.Entry || claim.Kind >= lifetime.Lock && fork.Frame.Own && lifetime.ReadsState(fork)
	}
	c.report(blame, "on this path the task never starts, so %s %s", c.claimed(claim), consequence(claim)).
		step(claim.Node, "taken here").step(fork, "this way, the task does not run").
		step(cleanup, "and only the task gives it back").
		advise("give it back on this path too").about(claim.Site()).strictIf(c.InTest || optional).
		fix("Give it back on this path", c.giveBack(claim, leak, fork, cleanup, handOffs))
	return true
}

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
			return h.mayGiveBack(h.claim, p.Node) || p.Task == task && slices.ContainsFunc(h.carriers, func(t *flow.Task) bool {
				return t != task && t.Under(task) && lifetime.HandsOver(p.Node, t) && p.Node != task.Origin
			})
		})
		if exit == nil || !h.claim.On.Local() && h.endsProcess(h.claim.Task) {
			continue
		}
		fork := lifetime.First(exit.Nodes(), func(n *flow.Node) bool { return !anyOf(cleanups, n.Precedes) })
		if fork == nil || !lifetime.Branches(fork) || lifetime.ReadsState(fork) {
			continue
		}
		if !flow.Own(h.claim.Node, fork) || !h.isAwaited() || exit.Passes(h.endsOwner) {
			continue
		}
		if h.claim.Kind == lifetime.Resource && fork.Op == flow.Assume && fork.Obj.Class != sketch.Error {
			continue // whether to close is often for the task to decide
		}
		testsEarlier := func(n *flow.Node) bool { return n.Op == flow.Assume && n.Obj.Before(task.Entry) }
		if testsEarlier(fork) || !h.claim.Dominates(task.Origin) && exit.Passes(testsEarlier) {
			continue // the same test may have decided whether it was taken
		}
		blame := fork
		if !lifetime.Near(fork) && fork.Frame != task.Frame() {
			continue
		}
		if ret := lifetime.First(exit.Nodes(), func(n *flow.Node) bool {
			return n.Op == flow.Return && n.Frame == fork.Frame && fork.Dominates(n) && n.Local()
		}); ret != nil {
			blame = ret
		}
		h.report(blame.Pos(), "the task can end here before its cleanup, so %s %s", h.claimed(h.claim), consequence(h.claim)).
			step(h.claim.Node, "taken here").step(task.Origin, "the task is to give it back").
			step(blame, "but it can leave here").step(cleanups[0], "and skip this").
			advise("give it back in a defer at the top of the task").about(h.claim.Site()).strictIf(h.InTest)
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

// isAwaited reports whether anything can wait for the claim to be given back.
func (h handOff) isAwaited() bool {
	if !h.claim.On.Local() || lifetime.Escapes(h.Graph, h.claim.On.Root()) {
		return true
	}
	return h.claim.Loop != nil && h.claim.Kind != lifetime.Count || anyOf(h.Nodes[h.claim.ID+1:], func(n *flow.Node) bool {
		return (n.Op == flow.Join || h.claim.Retaken(n)) && n.Obj.MayBe(h.claim.On)
	})
}

// stopped reports a callback that holds the cleanup and can be called off.
func (h handOff) stopped() bool {
	for _, task := range h.carriers {
		if task.Mode != flow.AfterTimer && task.Mode != flow.AfterDone {
			continue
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
	if !launch.Model.Has(models.MayDrop) || !flow.Own(h.claim.Node, launch) || !h.isAwaited() {
		return false
	}
	h.report(launch.Site(), "%s can drop the task unrun, and then %s %s", h.callee(launch.Site()), h.claimed(h.claim), consequence(h.claim)).
		step(h.claim.Node, "taken here").step(launch, "the pool skips tasks once it is stopped or cancelled").
		step(h.claim.Returns(h.carriers[0])[0], "only the task gives it back").
		advise("wait for the task through the pool, and give it back there").about(h.claim.Site()).strictIf(h.InTest)
	return true
}
