package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func init() { unported["neverstarted"] = checkNeverStartedRule }

// checkNeverStartedRule reports cleanup that lives in a task that may never run.
func checkNeverStartedRule(c *checker) {
	for _, claim := range c.claims() {
		if h := (handOff{c, claim, claim.Carriers()}); !h.check() {
			c.checkQueued(claim)
			c.checkInvoked(claim)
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
	if h.claim.Kind == lifetime.Tally && first.Task.Mode == flow.AfterTimer {
		return false // it counts recent tries, which a refusal is one of
	}
	if h.claim.Kind == lifetime.Resource && first.Task.Mode == flow.Escaped && first.Task.Origin.Op != flow.Send {
		return false // a hook for later is no task
	}
	if !flow.Own(h.claim.Node, first) || !anyOf(cleanups, lifetime.Owed) {
		return false
	}
	return h.skipped() || h.exitsEarly() || h.stopped() || h.dropped() || h.refusedUnseen() || h.passedOver()
}

func (h handOff) passes(n *flow.Node) bool {
	return slices.ContainsFunc(h.carriers, func(task *flow.Task) bool { return lifetime.HandsOver(n, task) })
}

// feeds reports whether n sends to a worker that gives a claim back for each item that it takes.
func (h handOff) feeds(n *flow.Node) bool {
	return n.Op == flow.Send && slices.ContainsFunc(h.carriers, func(task *flow.Task) bool {
		inLoop := func(cleanup *flow.Node) bool { return cleanup.Loop != nil }
		return task.Origin.Loop != nil && task.Origin.Precedes(n) && anyOf(h.claim.Returns(task), inLoop)
	})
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
		gotNothing := h.claim.Op == flow.Recv && p.AssumesNothingCame(h.claim.Node) || h.claim.Kind == lifetime.Resource && p.AssumesNil(h.claim.On)
		return h.passes(p.Node) || h.mayGiveBack(h.claim, p.Node) || gotNothing || startsOtherwise || h.feeds(p.Node) || h.defersRemoval(p.Node) ||
			p.Op == flow.Send && p.Val.Class.Callable()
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
	return from.Search(h.showsLeak, settles)
}

// showsLeak reports whether a path that has kept the claim has come to where that does harm.
func (h handOff) showsLeak(p *flow.Path) bool {
	return (p.Op == flow.Exit || p.Node == h.claim.Node || p.Op == flow.Join && p.Obj.MayBe(h.claim.On)) && h.missed(h.claim, p)
}

// mayGiveBack reports whether n gives a claim back, or calls unseen code that can.
func (c *checker) mayGiveBack(claim lifetime.Claim, n *flow.Node) bool {
	switch {
	case claim.GivenBack(n) || n.Op == flow.Wait && anyOf(n.Arms, claim.GivenBack):
		return true
	case claim.Kind == lifetime.Resource && n.Op != flow.Call:
		return lifetime.Releases(n) && n.Carries(claim.On)
	case claim.Kind == lifetime.Resource && lifetime.Closes(n) && n.Carries(claim.On), n.Op == flow.Call && n.Model.Has(models.Decides):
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
	if claim.Kind == lifetime.Tally && claim.On.Local() && lifetime.EndsGroup(claim.Task) && lifetime.LeavesFailing(leak) {
		return false
	}
	goesOn := leak.Op != flow.Exit
	if goesOn && claim.Kind != lifetime.Count || leak.Op == flow.Join {
		return true
	}
	madeHere := claim.On.Local() || claim.Kind == lifetime.Permit && claim.On.Kind == flow.Result && claim.On.Node.Model.Has(models.Quiet)
	if shared := !madeHere || claim.On.Root().Before(claim.Task.Entry); shared {
		return !c.callerMakesUp(claim)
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
		return goesOn || start == nil || start.Dominates(claim.Node) || leak.Passes(func(m *flow.Node) bool { return m == start })
	}
	returnsIt := func(p *flow.Path) bool { return p.Ends() && p.Carries(claim.On.Root()) }
	return anyOf(c.Nodes, waitsBeside) || leak.Last(returnsIt) != nil
}

// reportLeak reports a path that misses the hand-off, and whether it is a matter for this function.
func (c *checker) reportLeak(claim lifetime.Claim, leak *flow.Path, cleanup *flow.Node, passes func(*flow.Node) bool) bool {
	handOffs := lifetime.Filter(claim.Task.Nodes, passes)
	fork := forkFrom(leak.Nodes()[1:], handOffs)
	if fork == nil || !lifetime.Branches(fork) {
		return false
	}
	own := flow.Own(claim.Node, fork) || cleanup.Graph() == c.Graph && flow.Own(claim.Node, cleanup)
	if !own || !claim.Task.Frame().Own || c.goesWithResult(claim, leak, fork) || restsOnEarlierFlag(claim, leak, passes) {
		return false
	}
	blame := fork.Site()
	if ret := outcome(leak); ret.Op == flow.Return && fork.Dominates(ret) && ret.Frame.Own {
		blame = ret.Pos()
	}
	optional := false
	if fork.Op == flow.Assume && fork.Obj.Class != sketch.Error {
		isNews := func(v *flow.Value) bool { return v.Kind == flow.Result && lifetime.Failure(v.Node) != nil }
		testsState := fork.Frame.Own && lifetime.ReadsState(fork) && !fork.Obj.DependsOn(isNews)
		optional = claim.Kind == lifetime.Entry || (claim.Kind >= lifetime.Lock || claim.Op == flow.Recv) && testsState ||
			fork.Obj.Class == sketch.Pointer && blame == fork.Site() && fork.Frame.Own && fork.Loop == nil
	}
	if ctx := fork.Context(); ctx != nil {
		optional = claim.Kind == lifetime.Entry && lifetime.Lifelong(ctx)
	}
	if ownerStops(claim, fork) || findsStopped(claim, fork) {
		optional = true
	}
	c.report(blame, "on this path the task never starts, so %s %s", c.claimed(claim), consequence(claim)).
		step(claim.Node, "taken here").step(fork, "this way, the task does not run").
		step(cleanup, "and only the task gives it back").
		advise("give it back on this path too").about(claim.Site()).strictIf(c.InTest || optional || claim.Kind >= lifetime.Entry && c.endsCommand(leak)).
		fix("Give it back on this path", c.giveBack(claim, fork, cleanup, handOffs))
	return true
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

// forkFrom returns the first node of a path that precedes none of the goals, or nil.
func forkFrom(path, goals []*flow.Node) *flow.Node {
	return lifetime.First(path, func(n *flow.Node) bool { return !anyOf(goals, n.Precedes) })
}
