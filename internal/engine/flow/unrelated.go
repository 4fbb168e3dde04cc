package flow

import (
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// unrelatedTests looks on a path, and on every way to it, for two tests that the engine took to be independent and may not be.
func unrelatedTests(path []*Node) []Doubt {
	tests := slices.DeleteFunc(slices.Clone(path), func(n *Node) bool { return n.Op != Assume || len(groundsOf(n.Obj)) == 0 })
	if len(tests) == 0 {
		return nil
	}
	start := path[0]
	earlier := map[*Value][]*Node{}
	note := func(test *Node) {
		for _, ground := range groundsOf(test.Obj) {
			if known := earlier[ground]; len(known) < 2*maxPeers {
				earlier[ground] = append(known, test)
			}
		}
	}
	for d := start.informer; d != nil; d = d.informer {
		if d.Visit(); d.Op == Assume {
			note(d)
		}
	}
	for _, test := range tests {
		isTied := func(first *Node) bool {
			return mayBeTied(first, test) && (first.Dominates(start) || first.passesBySomething()) && test.passesBySomething()
		}
		for _, ground := range groundsOf(test.Obj) {
			if slices.ContainsFunc(earlier[ground], isTied) {
				return []Doubt{{test, Unrelated, "it takes two tests of the same thing to be independent"}}
			}
		}
		note(test)
	}
	return nil
}

// groundsOf returns the values that a condition is worked out from, apart from those that the engine follows in full.
func groundsOf(cond *Value) (grounds []*Value) {
	if cond.Class == sketch.Error {
		return nil
	}
	for _, v := range Closure(cond, func(v *Value, add func(*Value)) {
		operands := v.Args
		switch {
		case v.Kind == Result && v.Node.Model.Has(models.Quiet) && isGetter(v.Node):
			operands = v.Node.Args
		case v.Kind != Not && v.Kind != Compare && v.Kind != Arith && v.Kind != Len && v.Kind != Found:
			return
		}
		for _, operand := range operands {
			add(operand)
		}
	}) {
		switch v.Kind {
		case Param, Result, Content, Field, Choice:
			if v.Class != sketch.Error && !v.looping && v.selects == nil {
				grounds = append(grounds, v.firstAnswer())
			}
		}
	}
	return grounds
}

// mayBeTied reports whether one test may decide a later one, in a way that the engine has not worked out.
func mayBeTied(first, second *Node) bool {
	switch {
	case first.Dominates(second):
		return false // both outcomes of the second were written for this outcome of the first
	case first.Loop != second.Loop || second.ID <= first.ID:
		return false // a loop is there for things to change
	case first.Obj == second.Obj && first.Loop != nil && first.Loop.Renews(first.Obj):
		return false // each pass has a condition of its own
	case first.Obj == second.Obj:
		return first.Holds != second.Holds && !first.Obj.DependsOn(isAssigned)
	}
	return !slices.Contains(second.Obj.peers, first.Obj) && !second.Obj.DependsOn(isAssigned)
}

// isAssigned reports whether v is read from memory that the graph is seen to change.
func isAssigned(v *Value) bool { return v.Kind == Content && len(v.Args[0].stores) > 0 }

// passesBySomething reports whether the other outcome of a test leads to an event on a context, timer, task, channel or permit.
func (n *Node) passesBySomething() bool {
	for _, other := range n.Prev[0].Next {
		if other == n || other.Op != Assume || other.Obj != n.Obj {
			continue
		}
		for d := range other.Dominated() {
			if d.Op >= Derive || d.Op == Defer || d.Op == Count {
				return true
			}
		}
	}
	return false
}

// DoubtsBetween returns the doubts about two events, of different tasks, both taking place:
// they lie on opposite sides of the same test.
func DoubtsBetween(x, y *Node) []Doubt {
	if x.Task == y.Task {
		return nil
	}
	for _, a := range testsAbove(x) {
		for _, b := range testsAbove(y) {
			if a.Obj == b.Obj && a.Holds != b.Holds {
				return []Doubt{{b, Unrelated, "its steps lie on opposite sides of the same test"}}
			}
		}
	}
	return nil
}

// testsAbove returns the nearest tests that every way to n takes, of values that stay the same.
func testsAbove(n *Node) (tests []*Node) {
	for d, steps := n.informer, 0; d != nil && steps < maxInformers && len(tests) < 2*maxPeers; d, steps = d.informer, steps+1 {
		if d.Op == Assume && !d.Obj.mutable && d.Loop == nil && d.Obj.Class != sketch.Error {
			tests = append(tests, d)
		}
	}
	return tests
}
