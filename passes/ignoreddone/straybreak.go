package ignoreddone

import (
	"go/ast"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/lifetime"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/syntax"
)

// strayBreak is a Done case whose break leaves only the select, so that a loop which does end still does the rest of its work.
var strayBreak = judge.Form{
	Name: "straybreak",
	Harm: judge.Waste,
	Find: func(f *judge.Function) {
		for _, arm := range notices(f) {
			switch {
			case !arm.Frame.Own, !arm.Wait.Blocks(), !endsInStrayBreak(f, arm):
				continue
			case arm.Loop.Head.Frame != arm.Frame, !arm.Loop.Counted, breaksByHabit(f, arm):
				continue
			}
			work := workOfLaterPass(arm)
			if work == nil {
				continue
			}
			f.Suspect(arm.Pos(), "break leaves only the select, so once %s the loop runs its remaining passes without waiting", f.Expiry(arm)).
				Step(arm, "cancellation is noticed here").StepAt(work.Site(), "this runs all the same").
				Advise("return, or break out of the loop with a label").Fix("Break out of the loop", labelBreak(f.Source, arm)).
				About(f.LoopPos(arm.Loop)).Along(work).Needs(f.GivesUp(arm, judge.AtAll))
		}
	},
}

// breaksByHabit reports whether every case of the select ends in a break, as in C.
func breaksByHabit(f *judge.Function, arm *flow.Node) bool {
	statement, ok := syntax.Enclosing[*ast.SelectStmt](f.Source, arm.Pos())
	return ok && !slices.ContainsFunc(statement.Body.List, func(clause ast.Stmt) bool { return syntax.StrayBreak(clause.(*ast.CommClause)) == nil })
}

// workOfLaterPass returns a path from the arm to work on the way back to its select, or nil if something else ends the loop.
func workOfLaterPass(arm *flow.Node) *flow.Path {
	loop := arm.Loop
	ends := func(p *flow.Path) bool {
		checksAgain := p.Frame == arm.Frame && p.Wait != arm.Wait && p.Context() != nil
		return checksAgain || !loop.Contains(p.Node) || failsOutOf(loop, p.Node, arm.Context())
	}
	works := func(p *flow.Path) bool {
		return !arm.Dominates(p.Node) && (p.Op == flow.Spawn || lifetime.Works(p.Node))
	}
	again := flow.From(arm).Reach(arm.Wait, ends)
	if again == nil || arm.SetsFlag() || lifetime.AnyBelow(arm, (*flow.Node).SetsFlag) {
		return nil
	}
	return flow.From(arm).Search(works, func(p *flow.Path) bool { return p.Node == arm.Wait || ends(p) })
}

// failsOutOf reports whether n is a call that the end of ctx makes fail, and whose failure ends the loop.
func failsOutOf(loop *flow.Loop, n *flow.Node, ctx *flow.Value) bool {
	if n.Op != flow.Call || !lifetime.Watches(n, ctx) {
		return false
	}
	err := lifetime.Failure(n)
	return err != nil && lifetime.Any(loop.Exits(), func(exit *flow.Node) bool { return exit.Op == flow.Assume && exit.Holds && exit.Obj.MayBe(err) })
}
