package flow

import (
	"math"
	"slices"
)

// A search tells so many paths apart at one node. Further ones are merged, which shows whether any
// of them can be a hit. Only if one can, and yet the merged path is impossible, does it tell more apart.
const (
	fewVariants  = 6
	manyVariants = 128
)

// crowdWork bounds the steps that one search spends on paths that it could not tell apart at first.
const crowdWork = 200_000

// A Verdict tells a search what to do at a node.
type Verdict uint8

// The verdicts.
const (
	Go Verdict = iota
	Stop
	Hit
)

// Find returns a short continuation of p, within its task, to a node that
// visit calls a Hit, or nil. Paths that contradict themselves are not followed.
// If it cannot tell whether there is one, it leaves a Crowded doubt on p's node.
func (p *Path) Find(visit func(*Path) Verdict) *Path {
	g := p.Graph()
	s := search{visit: visit, limit: math.MaxInt}
	hit := s.apart(p, fewVariants)
	if hit != nil || len(s.crowd) == 0 {
		return hit
	}
	// This work is optional, so it never uses up what the graph has left.
	s.limit = min(g.work+crowdWork, g.maxWork/2)
	hit, sure := s.merged()
	if !sure {
		hit = s.apart(p, manyVariants)
		sure = hit != nil || len(s.crowd) == 0
	}
	if !sure {
		p.doubt(Crowded, "there are more ways on from here than can be told apart")
	}
	return hit
}

type search struct {
	visit func(*Path) Verdict
	limit int                // on the graph's work
	seen  map[*Node][][]fact // the variants that have reached each node
	crowd []*Path            // that are still to be visited
}

// apart follows up to so many paths through each node, shortest first.
func (s *search) apart(start *Path, variants int) *Path {
	g := start.Graph()
	s.seen, s.crowd = map[*Node][][]fact{}, nil
	for queue := []*Path{start}; len(queue) > 0; queue = queue[1:] {
		if g.work > s.limit {
			s.crowd = queue
			break
		}
		for _, n := range queue[0].Next {
			next := queue[0].to(n)
			if next == nil || !s.admits(next, variants) {
				continue
			}
			switch s.visit(next) {
			case Hit:
				return next
			case Go:
				queue = append(queue, next)
			}
		}
	}
	return nil
}

// admits reports whether a path is new at its node, and is one of the first so many. If it is only new, it joins the crowd.
func (s *search) admits(p *Path, variants int) bool {
	if !p.mayMeet() {
		return true
	}
	seen := s.seen[p.Node]
	p.Graph().spend(len(seen))
	switch {
	case slices.ContainsFunc(seen, p.knowsJust):
		return false
	case len(seen) == variants:
		s.crowd = append(s.crowd, p)
		return false
	}
	s.seen[p.Node] = append(seen, p.facts)
	return true
}

// mayMeet reports whether p may have become like another path at its last step: ways join there, or it has forgotten something.
func (p *Path) mayMeet() bool {
	return len(p.Prev) > 1 || p.Op == Head || len(p.facts) < len(p.Before.facts)
}

// merged goes on with the crowd. From each node its paths go on with only the facts that they share,
// so a hit counts only if its path is possible with all its facts.
func (s *search) merged() (hit *Path, sure bool) {
	shared := map[*Node][]fact{}
	for queue := s.crowd; len(queue) > 0; queue = queue[1:] {
		q := queue[0]
		if q.Graph().work > s.limit {
			return nil, false
		}
		verdict := s.visit(q)
		if verdict == Hit {
			hit = q.replay(s.visit)
			return hit, hit != nil
		}
		common, met := shared[q.Node]
		if verdict == Stop || met && q.knows(common) {
			continue
		}
		if q.mayMeet() {
			others := s.seen[q.Node]
			if met {
				others = [][]fact{common}
			}
			q = q.mergedWith(others)
			shared[q.Node] = q.facts
		}
		for _, n := range q.Next {
			if next := q.to(n); next != nil && !slices.ContainsFunc(s.seen[n], next.knowsJust) {
				queue = append(queue, next)
			}
		}
	}
	return nil, true
}

// mergedWith returns p with only the facts that the other paths to its node know too.
func (p *Path) mergedWith(others [][]fact) *Path {
	merged := *p
	merged.unmerged = p
	merged.forget(func(f fact) bool {
		return slices.ContainsFunc(others, func(facts []fact) bool { return !slices.Contains(facts, f) })
	})
	return &merged
}

// replay returns p with the facts that merging has cost it, or nil if those rule it out.
// It asks visit, unless that is nil, about each step again.
func (p *Path) replay(visit func(*Path) Verdict) *Path {
	exact, later := p, 0
	var nodes []*Node
	for q := p; q != nil; q = q.Before {
		if q.unmerged != nil {
			exact, later = q.unmerged, len(nodes)
		}
		nodes = append(nodes, q.Node)
	}
	for i := later - 1; i >= 0; i-- {
		if exact = exact.to(nodes[i]); exact == nil {
			return nil
		}
		if visit == nil {
			continue
		}
		if verdict := visit(exact); verdict == Hit {
			return exact
		} else if verdict == Stop || i == 0 {
			return nil
		}
	}
	return exact
}

func (p *Path) knows(facts []fact) bool {
	for i, f := range slices.Backward(facts) { // paths differ in what they learnt last
		if (i >= len(p.facts) || p.facts[i] != f) && p.fact(f.of) != f {
			return false
		}
	}
	return true
}

func (p *Path) knowsJust(facts []fact) bool { return len(facts) == len(p.facts) && p.knows(facts) }

// Search is Find with one function that picks the goal, and one, or nil, that picks dead ends.
func (p *Path) Search(goal, avoid func(*Path) bool) *Path {
	return p.Find(func(q *Path) Verdict {
		switch {
		case avoid != nil && avoid(q):
			return Stop
		case goal(q):
			return Hit
		}
		return Go
	})
}

// Reach returns a continuation of p to goal that passes no node that avoid picks, or nil.
func (p *Path) Reach(goal *Node, avoid func(*Path) bool) *Path {
	return p.Find(func(q *Path) Verdict {
		switch {
		case q.Node == goal:
			return Hit
		case q.ID > goal.ID && q.Loop == nil, avoid != nil && avoid(q):
			return Stop
		}
		return Go
	})
}
