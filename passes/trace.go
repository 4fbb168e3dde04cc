package passes

import (
	"cmp"
	"fmt"
	"go/token"
	"runtime/debug"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/outline"
	"github.com/cancellint/cancellint/internal/syntax"
)

// trace outlines the package, links it by itself, and adds what the traced forms find in that much of the program.
func trace(pass *analysis.Pass, outcome *report.Outcome) {
	defer func() {
		if cause := recover(); cause != nil {
			outcome.Gaps = append(outcome.Gaps, report.Gap{Func: "the link of " + pass.Pkg.Path(), Panic: fmt.Sprintf("%v\n%s", cause, debug.Stack())})
		}
	}()
	outcome.Outline = outline.Of(pass.Fset, pass.Pkg, pass.TypesInfo, pass.Files)
	outcome.Gaps = report.WithCrashes(outcome.Gaps, outcome.Outline)
	program := link.Link([]link.Unit{{Package: outcome.Outline, Module: syntax.Of(pass).Module}}, false)

	taken := report.Lines[token.Pos]{}
	lineOf := func(pos token.Pos) token.Pos { return pos - token.Pos(pass.Fset.PositionFor(pos, false).Column) }
	for _, f := range outcome.Findings {
		taken.Add(f.Rule, f.Level, lineOf(f.Pos))
		for _, step := range f.Steps {
			taken.Add(f.Rule, f.Level, lineOf(step.Pos))
		}
	}
	for _, rule := range rules {
		for _, f := range rule.TryTraces(program) {
			if f.Level == 0 || taken.Has(f.Rule, lineOf(f.Pos)) {
				f.Level, outcome.Latent = 0, append(outcome.Latent, f)
				continue
			}
			taken.Add(f.Rule, f.Level, lineOf(f.Pos))
			outcome.Findings = append(outcome.Findings, f)
		}
	}
	slices.SortStableFunc(outcome.Findings, func(a, b report.Finding) int { return cmp.Compare(a.Pos, b.Pos) })
}
