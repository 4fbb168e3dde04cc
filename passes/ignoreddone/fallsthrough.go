package ignoreddone

import (
	"go/ast"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/syntax"
)

// fallsThrough is a check of the context after which the work goes ahead either way.
var fallsThrough = judge.Form{
	Name: "fallsthrough",
	Harm: judge.WrongResult,
	Find: func(f *judge.Function) {
		for _, arm := range notices(f) {
			otherwise := arm.Wait.Arms[len(arm.Wait.Arms)-1]
			if len(arm.Wait.Arms) != 2 || otherwise.Op != flow.Default || arm.Deferred != nil {
				continue
			}
			c := check{arm, otherwise, endsInStrayBreak(f, arm)}
			if readsStatus(f, arm) || c.hasEffect() {
				continue
			}
			work := c.guardedWork()
			if work == nil {
				continue
			}
			ending, advice := harmfulEnding(arm.Context()), "return once the context has ended"
			if arm.Loop != nil {
				advice = "return, or break out of the loop with a label"
			}
			if c.stray {
				ending = judge.AtAll // the break shows that the end was meant to count
			}
			f.Suspect(arm.Site(), "the check notices when %s, yet the code goes on into the work that it guards", f.Expiry(arm)).
				Step(arm, "cancellation is noticed here").StepAt(work.Site(), "this runs all the same").
				Advise("%s", advice).Fix("Break out of the loop", labelBreak(f.Source, arm)).
				Along(work).Needs(f.GivesUp(arm, ending), f.GoesAhead(work, arm))
		}
	},
}

// A check is a look at the context that does not wait.
type check struct {
	arm, otherwise *flow.Node
	stray          bool // the arm's case ends in a bare break
}

// readsStatus reports whether the look is a callee's whose answer is data, and not what the function branches on.
func readsStatus(f *judge.Function, arm *flow.Node) bool {
	call := arm.Frame.Entered()
	switch {
	case call == nil || len(call.Func.Results) == 0:
		return false
	case slices.ContainsFunc(call.Func.Results, isData):
		return true
	case call.Flags&sketch.Unused != 0:
		return false
	case lifetime.AnyBelow(arm, func(n *flow.Node) bool { return n.Frame.Own }):
		return false
	}
	branch, ok := syntax.Enclosing[*ast.IfStmt](f.Source, arm.Site())
	return !ok || arm.Site() > branch.Body.Pos()
}

// hasEffect reports whether the outcome of the check changes the course of the work, or was never meant to.
func (c check) hasEffect() bool {
	arm := c.arm
	isOwnStep := func(n *flow.Node) bool { return n.Op != flow.Return || n.Frame == arm.Frame.Owner() }
	refuses := lifetime.AnyBelow(arm, lifetime.RefusesRequest)
	switch {
	case lifetime.AnyBelow(c.otherwise, isOwnStep):
		return true
	case lifetime.AnyBelow(arm, func(n *flow.Node) bool { return c.reacts(n, refuses) }):
		return true
	case !slices.Equal(lifetime.Landings(arm), lifetime.Landings(c.otherwise)):
		return true
	case c.changesInput(arm) || lifetime.AnyBelow(arm, c.changesInput):
		return true
	case len(lifetime.Below(arm)) == 0:
		return arm.Wait.Name != "" // what a test of Err leads to may be no event, and still matter
	}
	return !refuses && followsWork(arm)
}

// reacts reports whether an event of the arm's case is an answer to the end of the context.
func (c check) reacts(n *flow.Node, refuses bool) bool {
	switch {
	case n.Op == flow.Return:
		return n.Frame == c.arm.Frame.Owner()
	case n.Op == flow.Wait:
		return n.Blocks()
	case lifetime.Is(flow.Again, flow.Assume, flow.Test)(n):
		return true
	case refuses, c.stray && n.Op == flow.Call:
		return false // nothing but leaving will do
	}
	return lifetime.Acts(n) && !lifetime.RecordsEnd(n)
}

// changesInput reports whether a path through n goes on with another context, flag, duration or the like.
func (c check) changesInput(n *flow.Node) bool {
	setsFlag := n.Chooses(func(v *flow.Value) bool { return v.Class == sketch.Bool && v.Frame.Own })
	if setsFlag || c.stray {
		return setsFlag
	}
	isInput := func(v *flow.Value) bool { return v.Class != sketch.Int && isData(v.Class) }
	return n.Op == flow.Store && n.Val.Class == sketch.Context || n.Chooses(isInput)
}

// followsWork reports whether a check comes after the work of its function or pass, and so may only explain how that went.
func followsWork(arm *flow.Node) bool {
	for d := range arm.Dominators() {
		switch {
		case d.Op == flow.Entry, d.Op == flow.Head && d.Loop == arm.Loop:
			return false
		case lifetime.Works(d), d.Blocks() && arm.Loop == nil, d.Context() == arm.Context():
			return true
		}
	}
	return false
}

// guardedWork returns a path from the arm to the work that follows either outcome, or nil.
func (c check) guardedWork() *flow.Path {
	arm, own := c.arm, c.arm.Frame.Owner()
	isWork := func(p *flow.Path) bool {
		acts := lifetime.Acts(p.Node) || p.Op == flow.Again
		return acts && p.Deferred == nil && c.otherwise.Precedes(p.Node)
	}
	isRemembered := false
	work := flow.From(arm).Search(isWork, func(p *flow.Path) bool {
		tests := p.Op == flow.Assume || p.Op == flow.Test
		if tests && p.Obj.DependsOn(func(v *flow.Value) bool { return v.ChosenBy(arm) }) {
			isRemembered = true
		}
		return p.Op == flow.Return && p.Frame == own
	})
	if work == nil || isRemembered || c.isTrifle(work.Node) {
		return nil
	}
	return work
}

// isTrifle reports whether all that follows a check outside a loop is bookkeeping, which no check would be there to guard.
func (c check) isTrifle(work *flow.Node) bool {
	switch {
	case c.arm.Loop != nil, work.Op == flow.Spawn, lifetime.Works(work), len(lifetime.Uses(work)) > 0:
		return false
	}
	return work.Frame == c.arm.Frame.Owner() || !work.Frame.Own
}
