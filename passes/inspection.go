package passes

import (
	"go/build"
	"path/filepath"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/cancellint/cancellint/internal/engine/catalog"
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/syntax"
)

// engine is the only analyzer that a dependency needs: it exports the package's summary.
var engine = &analysis.Analyzer{
	Name:       "cancellintengine",
	Doc:        "summarise what a package's functions do with contexts, timers, tasks and permits",
	FactTypes:  []analysis.Fact{new(sketch.Summary)},
	ResultType: reflect.TypeFor[func() *flow.Package](),
	Run: func(pass *analysis.Pass) (any, error) {
		var imports []*sketch.Summary
		for _, imported := range pass.Pkg.Imports() {
			if summary := new(sketch.Summary); pass.ImportPackageFact(imported, summary) {
				imports = append(imports, summary)
			}
		}
		load := func() *flow.Package {
			return flow.New(catalog.New(pass.Fset, pass.Pkg, pass.TypesInfo, pass.Files, imports))
		}
		if pass.Pkg.Name() == "main" || isStandard(pass) {
			return load, nil
		}
		pkg := load()
		if summary := pkg.Summary(); summary != nil {
			pass.ExportPackageFact(summary)
		}
		return func() *flow.Package { return pkg }, nil
	},
}

// isStandard reports whether the package is Go's own, which has models and no facts.
func isStandard(pass *analysis.Pass) bool {
	if !models.Standard(pass.Pkg.Path()) || len(pass.Files) == 0 {
		return false
	}
	if pass.Module != nil && pass.Module.Path != "" {
		return pass.Module.Path == "std" || pass.Module.Path == "cmd"
	}
	rel, err := filepath.Rel(build.Default.GOROOT, pass.Fset.Position(pass.Files[0].Package).Filename)
	return err == nil && filepath.IsLocal(rel)
}

// rules lists the checks. Where two find the same defect, the earlier one reports it.
var rules = []struct {
	name  string
	check func(*checker)
}{
	{"earlycancel", earlyCancel},
	{"uncancelled", uncancelled},
	{"ignoreddone", ignoredDone},
	{"latewait", lateWait},
	{"neverstarted", neverStarted},
	{"earlyrelease", earlyRelease},
	{"stillinuse", stillInUse},
	{"abandoned", abandoned},
	{"stucksend", stuckSend},
	{"expiredctx", expiredCtx},
	{"sharedcancel", sharedCancel},
	{"freshbudget", freshBudget},
	{"hotretry", hotRetry},
	{"uninterruptible", uninterruptible},
	{"falsesuccess", falseSuccess},
	{"timeouterr", timeoutErr},
}

// inspection runs every rule, whichever are switched on, so that the rule that
// reports a defect does not depend on the user's choice of rules.
var inspection = &analysis.Analyzer{
	Name:       "cancellintinspection",
	Doc:        "run cancellint's rules and keep one finding for each defect",
	Requires:   []*analysis.Analyzer{engine},
	ResultType: reflect.TypeFor[*report.Outcome](),
	Run: func(pass *analysis.Pass) (any, error) {
		pkg := pass.ResultOf[engine].(func() *flow.Package)()
		source := syntax.Package{Fset: pass.Fset, Files: pass.Files, Types: pass.Pkg, Info: pass.TypesInfo}
		drafts := make([][]*draft, len(rules))
		pkg.Inspect(func(g *flow.Graph) {
			c := newChecker(g, source)
			for i, rule := range rules {
				c.rule, c.drafts = rule.name, &drafts[i]
				rule.check(c)
			}
		})
		var findings []report.Finding
		for _, d := range slices.Concat(drafts...) {
			findings = append(findings, d.Finding)
		}
		return &report.Outcome{Findings: report.Distinct(findings), Gaps: pkg.Gaps}, nil
	},
}
