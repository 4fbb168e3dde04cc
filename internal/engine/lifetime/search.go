package lifetime

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
)

// Any reports whether pick picks one of the nodes.
func Any(nodes []*flow.Node, pick func(*flow.Node) bool) bool { return First(nodes, pick) != nil }

// At makes a test of events into one of paths.
func At(pick func(*flow.Node) bool) func(*flow.Path) bool {
	return func(p *flow.Path) bool { return pick(p.Node) }
}

// Among returns a function that picks the paths that have reached one of the nodes.
func Among(nodes ...*flow.Node) func(*flow.Path) bool {
	return func(p *flow.Path) bool { return slices.Contains(nodes, p.Node) }
}

// Outcome returns the return by which a path that has reached its exit leaves its task, or else the exit.
func Outcome(exit *flow.Path) *flow.Node {
	if ret := exit.Departure(); ret != nil {
		return ret.Node
	}
	return exit.Node
}

// Every returns the shortest continuation of p to each node that goal picks, nearest first.
// A path ends at a goal, and at a node that avoid, which may be nil, picks.
func Every(p *flow.Path, goal, avoid func(*flow.Path) bool) (found []*flow.Path) {
	reached := map[*flow.Node]bool{}
	p.Find(func(q *flow.Path) flow.Verdict {
		switch {
		case avoid != nil && avoid(q):
			return flow.Stop
		case !goal(q):
			return flow.Go
		case !reached[q.Node]:
			reached[q.Node], found = true, append(found, q)
		}
		return flow.Stop
	})
	return found
}

// ReachEach returns a path to each of the goals, which are in order, that can be reached. It takes one search.
func ReachEach(from *flow.Path, goals []*flow.Node) (paths []*flow.Path) {
	wanted, last := map[*flow.Node]bool{}, goals[len(goals)-1]
	for _, n := range goals {
		wanted[n] = true
	}
	from.Find(func(p *flow.Path) flow.Verdict {
		if wanted[p.Node] {
			delete(wanted, p.Node)
			paths = append(paths, p)
		}
		switch {
		case len(wanted) == 0:
			return flow.Hit
		case p.ID > last.ID && p.Loop == nil:
			return flow.Stop
		}
		return flow.Go
	})
	return paths
}
