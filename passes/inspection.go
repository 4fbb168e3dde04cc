package passes

import (
	"go/ast"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/cancellint/cancellint/internal/report"
)

// inspection runs every rule, whichever are switched on, so that the rule that
// reports a defect does not depend on the user's choice of rules.
var inspection = &analysis.Analyzer{
	Name:       "cancellintinspection",
	Doc:        "run cancellint's rules and keep one finding for each defect",
	ResultType: reflect.TypeFor[*report.Outcome](),
	Run: func(pass *analysis.Pass) (any, error) {
		var found []report.Finding
		for _, file := range pass.Files {
			for n := range ast.Preorder(file) {
				assign, ok := n.(*ast.AssignStmt)
				if !ok || len(assign.Lhs) != 2 || types.ExprString(assign.Lhs[1]) != "_" {
					continue
				}
				call, ok := assign.Rhs[0].(*ast.CallExpr)
				if !ok {
					continue
				}
				if fn := typeutil.StaticCallee(pass.TypesInfo, call); fn == nil || fn.FullName() != "context.WithTimeout" {
					continue
				}
				blank := assign.Lhs[1]
				found = append(found, report.Finding{
					Rule: "uncancelled", Pos: call.Pos(), End: call.End(),
					Message: "the cancel function of " + types.ExprString(assign.Lhs[0]) + " is discarded",
					Steps:   []report.Step{{Pos: blank.Pos(), End: blank.End(), Text: "discarded here"}},
					Advice:  "keep the cancel function and defer it",
					Fix: &analysis.SuggestedFix{Message: "Defer the cancel function", TextEdits: []analysis.TextEdit{
						{Pos: blank.Pos(), End: assign.Rhs[0].Pos(), NewText: []byte("cancel := ")},
						{Pos: assign.End(), End: assign.End(), NewText: []byte("\n\tdefer cancel()")},
					}},
				})
			}
		}
		return &report.Outcome{Findings: report.Distinct(found)}, nil
	},
}
