package earlyrelease

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
)

// unjoined is a release by another function, or one that is returned, which tells the work to stop and does not wait for it.
var unjoined = judge.Form{
	Name: "unjoined",
	Harm: judge.BrokenLimit,
	Find: func(f *judge.Function) {
		for _, p := range permits(f) {
			if len(p.covered) > 0 {
				p.reportStopFunctions()
				p.reportStopMethods(p.covered[0])
			}
		}
	},
}

const onRequest = "on a request to stop"

func (p permit) reportStopFunctions() {
	hesitates := func(n *flow.Node) bool {
		waits := n.Blocks() && !lifetime.Any(n.Arms, p.claim.GivenBack)
		return waits || n.Model.Has(models.Decides) || lifetime.ReadsState(n)
	}
	for _, task := range p.claim.Carriers() {
		if task.Mode != flow.Escaped || !task.Origin.Ends() || lifetime.Any(task.Nodes, hesitates) {
			continue
		}
		request := lifetime.First(task.Nodes, p.cancelsWork)
		if request == nil {
			continue
		}
		work := p.workBeside(task)
		for _, release := range p.claim.Returns(task) {
			if work != nil && lifetime.Above(release, lifetime.Works) == nil && flow.Own(p.claim.Node, release, work) {
				p.suspect(release, request, work, onRequest)
			}
		}
	}
}

func (p permit) cancelsWork(n *flow.Node) bool {
	return n.Op == flow.Cancel && slices.ContainsFunc(p.covered, func(work *flow.Task) bool {
		return lifetime.Any(work.Nodes, func(m *flow.Node) bool { return lifetime.MayTell(n, m) })
	})
}

func (p permit) reportStopMethods(work *flow.Task) {
	homes := p.claim.On.Homes()
	if len(homes) == 0 || !flow.Own(p.claim.Node, work.Origin) || p.hasOtherLimit(work) {
		return
	}
	for _, home := range homes {
		for _, release := range lifetime.EventsAndCallers(p.Graph, home, p.claim.GivenBack) {
			if mayHaveToWait(release) || !p.isOutsiders(release, work) || mayFollowJoin(release) {
				continue
			}
			request := lifetime.First(release.Task.Nodes, func(n *flow.Node) bool {
				return p.tells(n, work) && (n.Precedes(release) || release.Precedes(n))
			})
			if request != nil {
				p.suspect(release, request, work.Origin, onRequest)
			}
		}
	}
}

// hasOtherLimit reports whether another count, taken for the work alone, limits it.
func (p permit) hasOtherLimit(work *flow.Task) bool {
	countsWork := func(n *flow.Node) bool {
		isLaunchers := n.Frame == work.Origin.Frame && n.Frame != p.claim.Frame
		return isLaunchers && n.Op == flow.Count && n.Delta > 0 && n.ID > p.claim.ID
	}
	return len(p.laterLimits(work)) > 0 || lifetime.Above(work.Origin, countsWork) != nil
}

// isOutsiders reports whether a release is made by a function that neither takes a permit nor is part of the work.
func (p permit) isOutsiders(release *flow.Node, work *flow.Task) bool {
	g := release.Graph()
	if g.Func == p.Func || release.Task.Mode != flow.Main || lifetime.Any(g.Nodes, p.claim.Retaken) {
		return false
	}
	return g.IsExported() || !lifetime.Runs(work, g.Func)
}

// mayHaveToWait reports whether a send or receive has another way out. Giving back never waits, so it takes something.
func mayHaveToWait(n *flow.Node) bool {
	return n.Wait != nil && n.Wait.Blocks() && len(n.Wait.Arms) > 1
}

// mayFollowJoin reports whether a wait, or a race that settles who releases, may come before a release.
func mayFollowJoin(release *flow.Node) bool {
	return lifetime.Any(release.Task.Nodes, func(n *flow.Node) bool {
		waits := n.Blocks() && n != release.Wait
		mayWait := n.Op == flow.Call && n.CalleeHas(sketch.Active)
		return (waits || mayWait || decides(n)) && n.Precedes(release)
	})
}

// tells reports whether n, of another function, signals a context or channel that the work watches.
func (p permit) tells(n *flow.Node, work *flow.Task) bool {
	switch {
	case n.Op == flow.Close:
		return lifetime.Any(work.Nodes, func(m *flow.Node) bool { return watchesAmidWork(m, n.Obj) })
	case n.Op == flow.Cancel, n.Op == flow.Call && n.Obj != nil:
		return lifetime.Any(p.All(flow.Derive), func(derive *flow.Node) bool {
			watches := func(m *flow.Node) bool { return lifetime.MayWatch(m, derive.Obj) }
			return derive.Results[1].Matches(n.Obj) && lifetime.Any(work.Nodes, watches)
		})
	}
	return false
}

// watchesAmidWork reports whether n may look at a stop channel once its task has begun to work.
func watchesAmidWork(n *flow.Node, stop *flow.Value) bool {
	switch {
	case n.Op == flow.Call:
		return slices.ContainsFunc(n.Args, stop.Matches)
	case n.Op != flow.Recv || !n.Obj.Matches(stop):
		return false
	}
	return n.Loop != nil || !n.Wait.Blocks() || lifetime.Above(n, lifetime.Works) != nil
}
