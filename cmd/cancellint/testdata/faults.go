package passes

import (
	"go/token"
	"log"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/finding/report"
)

// gap_test.go builds this file into package passes. It gives functions of
// certain names the outcomes that no small program is known to have.
func init() {
	summarise, inspect := engine.Run, inspection.Run
	engine.Run = func(pass *analysis.Pass) (any, error) {
		load, err := summarise(pass)
		pkg := load.(func() *flow.Package)()
		ifDeclared(pass, "Huge", func(pos token.Pos) {
			pkg.Gaps = append(pkg.Gaps, report.Gap{Pos: pos, Func: "Huge"})
		})
		ifDeclared(pass, "Crash", func(pos token.Pos) {
			pkg.Gaps = append(pkg.Gaps, report.Gap{Pos: pos, Func: "Crash", Panic: "the value\nthe stack"})
		})
		return func() *flow.Package { return pkg }, err
	}
	inspection.Run = func(pass *analysis.Pass) (any, error) {
		result, err := inspect(pass)
		outcome := result.(*report.Outcome)
		ifDeclared(pass, "Deliberate", func(pos token.Pos) {
			outcome.Findings = append(outcome.Findings, report.Finding{Rule: "hotretry", Pos: pos, Message: "often meant", Level: report.Note})
		})
		ifDeclared(pass, "Grave", func(pos token.Pos) {
			outcome.Findings = append(outcome.Findings, report.Finding{
				Rule: "hotretry", Form: "hotretry/grave", Pos: pos, Message: "surely \x1b[2J wrong", Level: report.Error, Because: []string{"It is seen to happen."},
			})
		})
		ifDeclared(pass, "Cause", func(cause token.Pos) {
			for _, site := range []string{"First", "Second"} {
				ifDeclared(pass, site, func(pos token.Pos) {
					outcome.Findings = append(outcome.Findings, report.Finding{
						Rule: "hotretry", Pos: pos, Cause: cause, Message: "a site", Level: report.Warning,
						Steps: []report.Step{{Pos: cause, Text: "it starts here"}},
					})
				})
			}
		})
		ifDeclared(pass, "OnlyForFacts", func(token.Pos) { log.Fatal("the rules ran") })
		return outcome, err
	}
}

func ifDeclared(pass *analysis.Pass, name string, do func(token.Pos)) {
	if object := pass.Pkg.Scope().Lookup(name); object != nil {
		do(object.Pos())
	}
}
