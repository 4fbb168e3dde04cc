package ignoreddone

import (
	"go/ast"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/judge"
	"github.com/cancellint/cancellint/internal/syntax"
)

// loneBreak is a loop that is one select and has no way out, in which the case for a getter such as Done is only a break.
// That shape shows the defect even where the getter is too involved to follow, as when it makes its channel on first use.
var loneBreak = judge.Form{
	Name: "lonebreak",
	Harm: judge.Hang,
	Find: func(f *judge.Function) {
		for _, arm := range f.All(flow.Recv) {
			switch {
			case !arm.Frame.Own, arm.Context() != nil, !endsInStrayBreak(f, arm):
				continue
			case len(arm.Loop.Exits()) > 0, !onlyBreaksOnStop(f, arm), breaksByHabit(f, arm):
				continue
			case slices.ContainsFunc(endlessRounds(f), func(r *round) bool { return r.arm == arm }):
				continue // a matter for spin
			}
			loop := f.LoopPos(arm.Loop)
			f.Suspect(arm.Pos(), "break leaves only the select, so once this channel is closed the loop comes straight back here and spins").
				Step(arm, "this case stays ready for good").StepAt(loop, "and nothing leaves this loop").
				Advise("return, or break out of the loop with a label").About(loop).Needs(f.GivesUp(arm, judge.AtAll))
		}
	},
}

// onlyBreaksOnStop reports whether the arm's select is all of its loop, and its case is one statement after a getter named for a stop.
func onlyBreaksOnStop(f *judge.Function, arm *flow.Node) bool {
	loop, ok := f.Source.Loop(arm.Pos()).(*ast.ForStmt)
	clause, _ := syntax.Enclosing[*ast.CommClause](f.Source, arm.Pos())
	if !ok || len(loop.Body.List) != 1 || len(clause.Body) != 1 {
		return false
	}
	statement, isSelect := loop.Body.List[0].(*ast.SelectStmt)
	comm, isBare := clause.Comm.(*ast.ExprStmt)
	if !isSelect || !isBare || !slices.Contains(statement.Body.List, ast.Stmt(clause)) {
		return false
	}
	receive := ast.Unparen(comm.X).(*ast.UnaryExpr)
	getter, ok := ast.Unparen(receive.X).(*ast.CallExpr)
	return ok && len(getter.Args) == 0 && models.SignalsStop(f.Source.CalleeName(getter))
}
