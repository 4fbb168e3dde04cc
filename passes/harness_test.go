package passes

import (
	"errors"
	"fmt"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/analysistest"
	driver "golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/cancellint/cancellint/internal/finding/report"
)

// everyRule reports for all the rules at once, so that a second finding for one defect fails a test.
var everyRule = &analysis.Analyzer{
	Name:     "everyrule",
	Doc:      "run every rule",
	Requires: []*analysis.Analyzer{screening},
	Run: func(pass *analysis.Pass) (any, error) {
		for _, rule := range Analyzers() {
			if _, err := rule.Run(pass); err != nil {
				return nil, err
			}
		}
		return nil, nil
	},
}

// analysistest loads packages with the module proxy switched off.
var downloadDependencies = sync.OnceValue(func() error {
	if out, err := exec.Command("go", "-C", analysistest.TestData(), "mod", "download").CombinedOutput(); err != nil {
		return fmt.Errorf("go mod download: %w\n%s", err, out)
	}
	return nil
})

// testModule returns the directory of the test data, ready to be loaded.
func testModule(t testing.TB) string {
	t.Helper()
	if err := downloadDependencies(); err != nil {
		t.Fatal(err)
	}
	return analysistest.TestData()
}

func loadPackages() ([]*packages.Package, error) {
	pkgs, err := packages.Load(&packages.Config{
		Mode:  packages.LoadAllSyntax | packages.NeedModule,
		Dir:   analysistest.TestData(),
		Env:   append(os.Environ(), "GOWORK=off"),
		Tests: true,
	}, "./...")
	if err == nil && packages.PrintErrors(pkgs) > 0 {
		err = errors.New("the test data does not compile")
	}
	return slices.DeleteFunc(pkgs, func(pkg *packages.Package) bool { return strings.HasSuffix(pkg.ID, ".test") }), err
}

var loadPackagesOnce = sync.OnceValues(loadPackages)

// testPackages returns all the test data, which the tests share and must not change.
func testPackages(t testing.TB) []*packages.Package {
	t.Helper()
	pkgs, err := loadPackagesOnce()
	if err != nil {
		t.Fatal(err)
	}
	return pkgs
}

// turnStrictOn sets -strict until the end of the test, which must not be a parallel one.
func turnStrictOn(t testing.TB) {
	set := func(on bool) {
		for _, rule := range Analyzers() {
			if err := rule.Flags.Set("strict", strconv.FormatBool(on)); err != nil {
				t.Fatal(err)
			}
		}
	}
	set(true)
	t.Cleanup(func() { set(false) })
}

// A diagnosis is a diagnostic, with where it comes from.
type diagnosis struct {
	analysis.Diagnostic
	rule    string
	pkg     *packages.Package
	finding report.Finding
}

// position returns pos with a file name that is relative to the test data.
func (d diagnosis) position(pos token.Pos) token.Position {
	position := d.pkg.Fset.Position(pos)
	if rel, err := filepath.Rel(d.pkg.Module.Dir, position.Filename); err == nil {
		position.Filename = filepath.ToSlash(rel)
	}
	return position
}

func (d diagnosis) file() string { return d.position(d.Pos).Filename }

func (d diagnosis) String() string { return fmt.Sprintf("%s: %s", d.position(d.Pos), d.Message) }

// inFull returns all that a user can see of the finding.
func (d diagnosis) inFull() string {
	lines := []string{d.String()}
	for _, step := range d.Related {
		lines = append(lines, fmt.Sprintf("%s: %s", d.position(step.Pos), step.Message))
	}
	for _, fix := range d.SuggestedFixes {
		for _, edit := range fix.TextEdits {
			lines = append(lines, fmt.Sprintf("%s: %s: %q", d.position(edit.Pos), fix.Message, edit.NewText))
		}
	}
	return strings.Join(lines, "\n\t")
}

func runAnalyzers(t testing.TB, analyzers []*analysis.Analyzer, pkgs []*packages.Package, options *driver.Options) *driver.Graph {
	t.Helper()
	graph, err := driver.Analyze(analyzers, pkgs, options)
	if err != nil {
		t.Fatal(err)
	}
	for action := range graph.All() {
		if action.Err != nil {
			t.Fatalf("%s: %v", action, action.Err)
		}
	}
	return graph
}

// diagnose returns what the rules find, in the order of files and lines.
func diagnose(t testing.TB, rules []*analysis.Analyzer, pkgs []*packages.Package, options *driver.Options) []diagnosis {
	t.Helper()
	var found []diagnosis
	for _, action := range runAnalyzers(t, append(slices.Clip(rules), screening), pkgs, options).Roots {
		if action.Analyzer == screening { // a root only so that its result is kept
			continue
		}
		byPos := map[token.Pos]report.Finding{}
		for _, f := range action.Deps[0].Result.(*report.Verdict).Findings {
			byPos[f.Pos] = f
		}
		for _, d := range action.Diagnostics {
			found = append(found, diagnosis{d, action.Analyzer.Name, action.Package, byPos[d.Pos]})
		}
	}
	slices.SortStableFunc(found, func(a, b diagnosis) int {
		if a.file() != b.file() {
			return strings.Compare(a.file(), b.file())
		}
		return int(a.Pos - b.Pos)
	})
	return found
}

// expectSameFindings reports each finding that only one of the lists has.
func expectSameFindings(t testing.TB, got, want []diagnosis) {
	t.Helper()
	surplus := map[string]int{}
	for _, d := range got {
		surplus[d.inFull()]++
	}
	for _, d := range want {
		surplus[d.inFull()]--
	}
	for finding, n := range surplus {
		if n > 0 {
			t.Errorf("gained %s", finding)
		} else if n < 0 {
			t.Errorf("lost %s", finding)
		}
	}
}
