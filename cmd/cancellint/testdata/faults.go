package passes

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/report"
)

// gap_test.go builds this file into package passes. It gives functions of
// certain names the outcomes that no small program is known to have.
func init() {
	inspect := inspection.Run
	inspection.Run = func(pass *analysis.Pass) (any, error) {
		result, err := inspect(pass)
		outcome := result.(*report.Outcome)
		for _, file := range pass.Files {
			for _, decl := range file.Decls {
				fn, ok := decl.(*ast.FuncDecl)
				if !ok {
					continue
				}
				switch name := fn.Name.Name; name {
				case "Huge":
					outcome.Gaps = append(outcome.Gaps, report.Gap{Pos: fn.Pos(), Func: name})
				case "Crash":
					outcome.Gaps = append(outcome.Gaps, report.Gap{Pos: fn.Pos(), Func: name, Panic: "the value\nthe stack"})
				case "Deliberate":
					outcome.Findings = append(outcome.Findings, report.Finding{Rule: "hotretry", Pos: fn.Pos(), Message: "often meant", Strict: true})
				}
			}
		}
		return outcome, err
	}
}
