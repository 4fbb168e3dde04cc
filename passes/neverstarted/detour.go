package neverstarted

import (
	"go/ast"
	"go/token"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
)

// A detour is a way round something that is due.
type detour struct {
	fork *flow.Node // the branch after which it can no longer come
	path *flow.Path // on from there, to where the harm shows
	ret  *flow.Node // the task's return, if only detours come to it
}

// detours returns the ways on from a path that miss all the goals and come to a point that shows picks, with none on the way
// that settles picks. There is one for each return below a fork, and one for the rest of that fork's paths.
func detours(from *flow.Path, goals []*flow.Node, shows, settles func(*flow.Path) bool) (found []detour) {
	known := map[*flow.Node]bool{}
	from.Find(func(p *flow.Path) flow.Verdict {
		fork := p.Node
		switch {
		case settles(p), shows(p):
			return flow.Stop
		case !lifetime.Branches(fork), lifetime.Any(goals, func(goal *flow.Node) bool { return leadsTo(fork, goal, from.Node) }):
			return flow.Go
		}
		isBelow := func(q *flow.Path) bool { return q.ID > fork.ID && fork.Dominates(q.Node) }
		returns := func(q *flow.Path) bool { return q.Ends() || q.Op == flow.Return && q.Frame == fork.Frame }
		for _, way := range lifetime.Every(p, func(q *flow.Path) bool { return !isBelow(q) || returns(q) || shows(q) }, settles) {
			site := fork
			if isBelow(way) && returns(way) {
				site = way.Node
			}
			if known[site] {
				continue
			}
			if !shows(way) {
				way = way.Search(shows, settles)
			}
			if way != nil {
				known[site], found = true, append(found, detour{fork, way, ownReturn(fork, way, goals)})
			}
		}
		return flow.Stop
	})
	return found
}

// ownReturn returns the return by which a detour leaves its task, unless a path through a goal can leave there too; or nil.
func ownReturn(fork *flow.Node, way *flow.Path, goals []*flow.Node) *flow.Node {
	ret := way.Departure()
	if ret == nil || !ret.Local() {
		return nil
	}
	if fork.Dominates(ret.Node) || !lifetime.Any(goals, func(goal *flow.Node) bool { return goal.Precedes(ret.Node) }) {
		return ret.Node
	}
	return nil
}

// placeOf returns where to report a fork that is at pos. The tests of one condition share the place of the first to be asked about.
func placeOf(f *judge.Function, fork *flow.Node, pos token.Pos) token.Pos {
	stmt, isIf := f.Source.Statement(pos).(*ast.IfStmt)
	if !isIf || fork.Op != flow.Assume && fork.Context() == nil {
		return pos
	}
	type question struct{ *ast.IfStmt }
	return flow.Remember(f.Graph, question{stmt}, func() token.Pos { return pos })
}

// leadsTo reports whether a goal can still come after n: in this pass, or in a later one of a loop that began after start.
func leadsTo(n, goal, start *flow.Node) bool {
	for loop := goal.Loop; loop != nil && !loop.Contains(start); loop = loop.Outer {
		if loop.Contains(n) {
			return true
		}
	}
	return n.Precedes(goal)
}
