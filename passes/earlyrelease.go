package passes

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

func init() { unported["earlyrelease"] = checkEarlyReleaseRule }

// checkEarlyReleaseRule reports a permit that is returned while the work still runs.
func checkEarlyReleaseRule(c *checker) {
	for _, claim := range c.claims() {
		if p := (permit{checker: c, claim: claim}); claim.Limits() && !p.isOptional() && !p.releasedAfterTimedHandler() && len(c.Tasks) > 1 {
			p.covered = slices.DeleteFunc(claim.Tasks(), func(task *flow.Task) bool { return !p.covers(task) })
			_ = p.releasedByWaiter() || p.releasedOnLaunch() ||
				p.releasedByCallback() || p.releasedByCancel() || p.releasedWithResult()
		}
	}
}

// A permit is a claim that limits how much work runs.
type permit struct {
	*checker
	claim   lifetime.Claim
	covered []*flow.Task // the work that starts while it is held
}

// isOptional reports whether the claim takes from a free list: with nothing to take, the work starts all the same.
func (p permit) isOptional() bool {
	if p.claim.Op != flow.Recv || p.claim.Wait.Blocks() {
		return false
	}
	empty := p.claim.Wait.Arms[len(p.claim.Wait.Arms)-1]
	return slices.ContainsFunc(p.claim.Tasks(), func(task *flow.Task) bool { return flow.From(empty).Reach(task.Origin, at(p.claim.Retaken)) != nil })
}

// covers reports whether a task is work that starts while the permit is held.
func (p permit) covers(task *flow.Task) bool {
	if task.Mode != flow.Goroutine || !p.claim.Precedes(task.Origin) || lifetime.Labour(task) == nil && task.Seen() {
		return false
	}
	if anyOf(p.All(flow.Share), func(share *flow.Node) bool { return share.Model.Effect == models.RunOnce && task.Origin.Within(share) }) {
		return false // it runs once for all callers, so the permit counts those that wait
	}
	for t := task; t != p.claim.Task; t = t.Parent() {
		if released := lifetime.Above(t.Origin, p.claim.GivenBack); released != nil && released.ID > p.claim.ID {
			return false
		}
	}
	return !anyOf(task.Nodes, func(n *flow.Node) bool { return n.Op == flow.Acquire || p.claim.Retaken(n) }) && !p.hasOwnPermit(task)
}

// hasOwnPermit reports whether a task holds a later permit, so that this one only counts the callers that wait for that.
func (p permit) hasOwnPermit(task *flow.Task) bool {
	return slices.ContainsFunc(p.claims(), func(later lifetime.Claim) bool {
		isAnother := later.Limits() && later.ID > p.claim.ID && later.ID <= task.Origin.ID && !p.claim.Retaken(later.Node)
		return isAnother && later.Precedes(task.Origin) && len(later.Returns(task)) > 0
	})
}

func (p permit) reportEarly(release, trigger *flow.Node, work *flow.Node, when string) *draft {
	pos := release.Site()
	if release.Graph() != p.Graph || !release.Task.Frame().Own {
		pos = release.Pos()
	}
	return p.report(pos, "%s is given back %s, while the work still runs, so the limit can be exceeded", p.claimed(p.claim), when).
		step(p.claim.Node, "taken here").step(work, "the work starts here").
		step(trigger, "this does not wait for it").step(release, "given back here").
		advise("give it back only in a defer inside the work").about(p.claim.Site()).strictIf(p.InTest)
}

// decided reports whether the path has taken part in a race that settles who releases.
func decided(p *flow.Path) bool { return p.Op == flow.Call && p.Model.Has(models.Decides) }

// releasedByWaiter reports a release by a task that has stopped waiting for the work.
func (p permit) releasedByWaiter() bool {
	for _, a := range p.abandonments() {
		if !p.claim.Precedes(a.Expiry) || !p.covers(a.Work) {
			continue
		}
		release := a.Onward(at(p.claim.GivenBack))
		if release == nil || !flow.Own(p.claim.Node, a.Expiry, release.Node) {
			continue
		}
		if release.Passes(p.claim.Retaken) || preventsStart(release, a.Work) {
			continue
		}
		p.reportEarly(release.Node, a.Expiry, a.Work.Origin, "when "+p.cause(a.Expiry)).
			fix("Move the release into the goroutine", moveRelease(p.source, p.claim, release.Node, a.Work)).
			strictIf(isCalleesAffair(a, release) || release.Passes(killsProcess))
		return true
	}
	return false
}

// isCalleesAffair reports whether the work that a callee gives up on is likely to end with the wait, or is not what the limit is for.
func isCalleesAffair(a lifetime.Abandonment, release *flow.Path) bool {
	if a.Expiry.Frame.Own {
		return !a.Work.Frame().Own && leavesWith(a)
	}
	return a.Expiry.Frame.Remoteness() > 2 || release.Passes(lifetime.Interrupts) || pumps(a.Work) || leavesWith(a)
}

// leavesWith reports whether the work watches the very context that has expired: in a loop, or in code that is all a callee's own.
func leavesWith(a lifetime.Abandonment) bool {
	ctx := a.Expiry.Context()
	isCallers := func(n *flow.Node) bool {
		return n.Frame.Own || n.Op == flow.Call && n.Obj != nil && n.Obj.Kind == flow.Param
	}
	private := !anyOf(a.Work.Nodes, isCallers)
	return ctx != nil && anyOf(a.Work.Nodes, func(n *flow.Node) bool {
		return n.Loop != nil && n.Context() == ctx || private && lifetime.MayWatch(n, ctx)
	})
}

// pumps reports whether a task passes on messages until it is stopped, which is not the work that a limit is for.
func pumps(task *flow.Task) bool {
	return anyOf(task.Nodes, func(n *flow.Node) bool { return n.Op == flow.Send && n.Loop != nil && !n.Loop.Counted })
}

func killsProcess(n *flow.Node) bool { return n.Name == models.Kill }

// releasedAfterTimedHandler reports a release that follows a handler which can leave its work running.
func (p permit) releasedAfterTimedHandler() bool {
	abandons := func(v *flow.Value) bool { return v.Kind == flow.Result && v.Node.Model.Has(models.Abandons) }
	for _, call := range p.All(flow.Call) {
		if call.Name != models.Serve || !p.claim.Dominates(call) {
			continue
		}
		if !slices.ContainsFunc(lifetime.Sources(p.Graph, call.Args[0]), abandons) {
			continue
		}
		release := flow.From(call).Search(at(p.claim.GivenBack), nil)
		if release != nil && flow.Own(p.claim.Node, call, release.Node) {
			p.reportEarly(release.Node, call, nil, "when the handler's timeout passes").
				advise("put the limit inside http.TimeoutHandler, not round it")
			return true
		}
	}
	return false
}

// preventsStart reports whether the path has won a race that the work must win before it does anything.
func preventsStart(release *flow.Path, work *flow.Task) bool {
	labour := lifetime.Labour(work)
	return release.Last(decided) != nil && labour != nil && lifetime.Above(labour, lifetime.Has(models.Decides)) != nil
}

// releasedOnLaunch reports a release that follows the start of the work with nothing in between.
func (p permit) releasedOnLaunch() bool {
	for _, task := range p.covered {
		if task.Parent() != p.claim.Task || anyOf(lifetime.Nodes(task), p.claim.GivenBack) {
			continue
		}
		setsUp := func(q *flow.Path) bool {
			if q.Node == task.Origin {
				return false
			}
			return lifetime.Works(q.Node) || q.Op == flow.Spawn || q.Blocks() && !anyOf(q.Arms, p.claim.GivenBack)
		}
		launch := flow.From(p.claim.Node).Reach(task.Origin, func(q *flow.Path) bool { return setsUp(q) || p.claim.GivenBack(q.Node) })
		if launch == nil {
			continue
		}
		release := launch.Search(at(p.claim.GivenBack), setsUp)
		if release != nil && flow.Own(p.claim.Node, task.Origin, release.Node) && len(p.claim.Carriers()) == 0 {
			p.reportEarly(release.Node, nil, task.Origin, "as soon as the goroutine has started").
				fix("Move the release into the goroutine", moveRelease(p.source, p.claim, release.Node, task))
			return true
		}
	}
	return false
}

// releasedByCancel reports another function that tells the work to stop, and releases without joining it.
func (p permit) releasedByCancel() bool {
	if len(p.covered) == 0 || !flow.Own(p.claim.Node, p.covered[0].Origin) || len(p.claim.On.Homes()) == 0 {
		return false
	}
	work := p.covered[0]
	isLaterLimit := func(other lifetime.Claim) bool {
		return other.Limits() && other.ID > p.claim.ID && other.Precedes(work.Origin)
	}
	countsWork := func(n *flow.Node) bool {
		return n.Op == flow.Count && n.Delta > 0 && n.ID > p.claim.ID && n.Frame == work.Origin.Frame && n.Frame != p.claim.Frame
	}
	if slices.ContainsFunc(p.claims(), isLaterLimit) || lifetime.Above(work.Origin, countsWork) != nil {
		return false // another count, taken for the work alone, limits it
	}
	for _, home := range p.claim.On.Homes() {
		for _, release := range p.eventsAndCallers(home, p.claim.GivenBack) {
			g := release.Graph()
			if g.Func == p.Func || release.Task.Mode != flow.Main || anyOf(g.Nodes, p.claim.Retaken) {
				continue
			}
			if partOfWork := lifetime.Runs(work, g.Func) && !g.IsExported(); partOfWork {
				continue
			}
			request := lifetime.First(release.Task.Nodes, func(n *flow.Node) bool { return p.tells(n, work) })
			joins := anyOf(release.Task.Nodes, func(n *flow.Node) bool {
				waits := n.Blocks() && n != release.Wait
				mayWait := n.Op == flow.Call && (n.CalleeHas(sketch.Active) || n.Model.Has(models.Decides))
				return (waits || mayWait) && n.Precedes(release)
			})
			if request != nil && !joins && (request.Precedes(release) || release.Precedes(request)) {
				p.reportEarly(release, request, work.Origin, "on a request to stop")
				return true
			}
		}
	}
	return false
}

// tells reports whether n, of another function, signals a context or channel that the work watches.
func (p permit) tells(n *flow.Node, work *flow.Task) bool {
	switch {
	case n.Op == flow.Close:
		return anyOf(work.Nodes, func(m *flow.Node) bool {
			amidWork := m.Loop != nil || lifetime.Above(m, lifetime.Works) != nil || m.Wait != nil && !m.Wait.Blocks()
			return m.Op == flow.Recv && amidWork && m.Obj.Matches(n.Obj) || m.Op == flow.Call && slices.ContainsFunc(m.Args, n.Obj.Matches)
		})
	case n.Op == flow.Cancel || n.Op == flow.Call && n.Obj != nil:
		return anyOf(p.All(flow.Derive), func(derive *flow.Node) bool {
			watches := func(m *flow.Node) bool { return lifetime.MayWatch(m, derive.Obj) }
			return derive.Results[1].Matches(n.Obj) && anyOf(work.Nodes, watches)
		})
	}
	return false
}
