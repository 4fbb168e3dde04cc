package passes_test

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/lostcancel"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/passes/internal/randomprogram"
	"github.com/cancellint/cancellint/tools/inprocess"
)

func TestWhateverLostcancelReportsInRandomProgramsIsShown(t *testing.T) {
	program := loadImports(t, randomprogram.Imports...)
	compared := 0
	for seed := *randomSeed; seed < *randomSeed+*randomPrograms; seed++ {
		source := randomprogram.New(seed)
		unit := checkSource(t, program, source)
		missed, of := missedOfLostcancel(t, unit)
		for _, d := range missed {
			t.Errorf("seed %d: %s: only go vet says: %s", seed, unit.Fset.Position(d.Pos), d.Message)
		}
		compared += of
	}
	t.Logf("%d reports of go vet", compared)
	if compared < int(*randomPrograms) {
		t.Errorf("go vet has only %d reports to compare", compared)
	}
}

func TestWhateverLostcancelReportsInASkippedFunctionIsShown(t *testing.T) {
	lost := "for range ch { short, stop := context.WithCancel(ctx); if work(short) != nil { return nil }; stop() }\n"
	function := strings.Replace(branches(plainBranch, 20_000), "n := 0\n", "n := 0\n"+lost, 1)
	unit := checkSource(t, loadImports(t, "context", "time"), []byte(scaleHeader+function))
	if missed, of := missedOfLostcancel(t, unit); len(missed) > 0 || of != 1 {
		t.Errorf("missed %v of %d reports, want none of 1", missed, of)
	}
}

// missedOfLostcancel returns the reports of go vet that the rule shows neither at the making nor at the return, and how many there are in all.
func missedOfLostcancel(t *testing.T, unit *inprocess.Unit) (missed []analysis.Diagnostic, of int) {
	line := func(pos token.Pos) int { return unit.Fset.Position(pos).Line }
	shown := map[int]bool{}
	for _, f := range inspect(t, unit).Findings {
		if f.Rule == "uncancelled" && f.Level > report.Note {
			shown[line(f.Pos)] = true
		}
	}
	var rest []analysis.Diagnostic
	runAlone(t, lostcancel.Analyzer, unit, func(d analysis.Diagnostic) { rest = append(rest, d) })
	for ; len(rest) > 0; rest, of = rest[1:], of+1 {
		making := rest[0]
		if strings.Contains(making.Message, "not used on all paths") { // the return is reported next
			rest = rest[1:]
		}
		if !shown[line(making.Pos)] && !shown[line(rest[0].Pos)] && !derivesUnderDeferredCancel(unit.Files[0], making.Pos) {
			missed = append(missed, making)
		}
	}
	return missed, of
}

// derivesUnderDeferredCancel recognises the exception for a parent, in the form that the random programs give it:
// the statement at pos derives from ctx, inside a block that has made ctx and deferred its cancel.
func derivesUnderDeferredCancel(file *ast.File, pos token.Pos) bool {
	path, _ := astutil.PathEnclosingInterval(file, pos, pos)
	derives := false
	for _, n := range path {
		switch n := n.(type) {
		case *ast.AssignStmt:
			parent := types.ExprString(n.Rhs[0].(*ast.CallExpr).Args[0])
			derives = strings.HasPrefix(strings.ReplaceAll(parent, "context.WithValue(", ""), "ctx")
		case *ast.BlockStmt:
			defersCancel := func(stmt ast.Stmt) bool {
				deferral, ok := stmt.(*ast.DeferStmt)
				return ok && deferral.Pos() < pos && types.ExprString(deferral.Call) == "cancel()"
			}
			if derives && slices.ContainsFunc(n.List, defersCancel) {
				return true
			}
		case *ast.FuncLit:
			return false
		}
	}
	return false
}

// runAlone runs an analyzer on a package whose imports have no facts.
func runAlone(t *testing.T, a *analysis.Analyzer, unit *inprocess.Unit, report func(analysis.Diagnostic)) any {
	pass := &analysis.Pass{
		Analyzer: a, Fset: unit.Fset, Files: unit.Files, Pkg: unit.Types, TypesInfo: unit.Info, Report: report,
		ResultOf:         map[*analysis.Analyzer]any{},
		ImportObjectFact: func(types.Object, analysis.Fact) bool { return false },
		ExportObjectFact: func(types.Object, analysis.Fact) {},
	}
	for _, earlier := range a.Requires {
		pass.ResultOf[earlier] = runAlone(t, earlier, unit, report)
	}
	result, err := a.Run(pass)
	if err != nil {
		t.Fatal(err)
	}
	return result
}
