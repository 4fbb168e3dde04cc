package passes_test

import (
	"flag"
	"fmt"
	"go/format"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/passes/internal/rewrite"
	"github.com/cancellint/cancellint/tools/inprocess"
)

var (
	meaningSeeds   = flag.Uint64("meaning.seeds", 2, "how many times to apply each rewrite to the test data")
	updateSpelling = flag.Bool("meaning.update", false, "rewrite the list of known differences")
)

func TestSameMeaningSameFindings(t *testing.T) {
	program, err := inprocess.Load("testdata", false, "./...")
	if err != nil {
		t.Fatal(err)
	}
	allowImport(program, rewrite.LogPackage)
	known, differs := knownDifferences(t), map[string]bool{}
	applied, compared := map[string]int{}, 0
	for _, pkg := range program.Packages {
		original := mustCheck(t, program, pkg, nil)
		want := findingsByFunction(t, original)
		compared += len(want)
		for _, kind := range rewrite.Kinds {
			for seed := range *meaningSeeds {
				sources, changed := rewritePackage(t, original, kind, seed)
				applied[kind.Name] += changed
				got := findingsByFunction(t, mustCheck(t, program, pkg, sources))
				for _, at := range slices.Concat(slices.Collect(maps.Keys(want)), slices.Collect(maps.Keys(got))) {
					if slices.Equal(got[at], want[at]) {
						continue
					}
					name := fmt.Sprintf("%s %s/%s %s", kind.Name, strings.TrimPrefix(pkg.PkgPath, pkg.Module.Path+"/"), filepath.Base(at.file), at.function)
					if !*updateSpelling && !differs[name] && !slices.Contains(known, name) {
						source, _ := format.Source(sources[at.file])
						t.Errorf("%s: with seed %d the findings go from %v to %v:\n%s", name, seed, want[at], got[at], source)
					}
					differs[name] = true
				}
			}
		}
	}
	if *updateSpelling {
		known = slices.Sorted(maps.Keys(differs))
		if err := os.WriteFile(knownDifferencesFile, []byte(knownDifferencesHeader+strings.Join(known, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range known {
		if !differs[name] {
			t.Errorf("%s no longer differs: remove it from %s", name, knownDifferencesFile)
		}
	}
	t.Logf("%d functions have findings; functions rewritten: %v", compared, applied)
	const many = 50
	if compared < many {
		t.Errorf("only %d functions have findings", compared)
	}
	for _, kind := range rewrite.Kinds {
		if applied[kind.Name] < many {
			t.Errorf("%s was applied only %d times", kind.Name, applied[kind.Name])
		}
	}
}

// allowImport lets every package import one that some package of the program depends on.
func allowImport(program *inprocess.Program, path string) {
	for dependency := range packages.Postorder(program.Packages) {
		if dependency.PkgPath == path {
			for _, pkg := range program.Packages {
				pkg.Imports[path] = dependency
			}
			return
		}
	}
}

const (
	knownDifferencesFile   = "testdata/spelling.txt"
	knownDifferencesHeader = `# Where findings still depend on spelling: rewrite, file, function.
# Each line is a limit of the analysis. TestSameMeaningSameFindings fails on any other.
`
)

func knownDifferences(t *testing.T) []string {
	t.Helper()
	text, err := os.ReadFile(knownDifferencesFile)
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	return slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "#") })
}

// A place is a function as it was before any rewrite.
type place struct{ file, function string }

// findingsByFunction returns the sorted rules of each function's findings.
func findingsByFunction(t *testing.T, unit *inprocess.Unit) map[place][]string {
	t.Helper()
	outcome, err := unit.Inspect()
	if err != nil || len(outcome.Gaps) > 0 {
		t.Fatalf("%s: error %v, outcome %+v", unit.Types.Path(), err, outcome)
	}
	rules := map[place][]string{}
	for _, file := range unit.Files {
		for _, f := range outcome.Findings {
			if unit.Fset.File(f.Pos) != unit.Fset.File(file.Pos()) {
				continue
			}
			if f.Level == report.Note {
				f.Rule += "(strict)"
			}
			at := place{unit.Fset.File(f.Pos).Name(), rewrite.Origin(file, f.Pos)}
			rules[at] = slices.Sorted(slices.Values(append(rules[at], f.Rule)))
		}
	}
	return rules
}

func rewritePackage(t *testing.T, unit *inprocess.Unit, kind rewrite.Kind, seed uint64) (sources map[string][]byte, changed int) {
	t.Helper()
	sources = map[string][]byte{}
	for _, file := range unit.Files {
		name := unit.Fset.File(file.Pos()).Name()
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		source, n := kind.Apply(unit, file, source, seed)
		sources[name], changed = source, changed+n
	}
	return sources, changed
}

func mustCheck(t *testing.T, program *inprocess.Program, pkg *packages.Package, sources map[string][]byte) *inprocess.Unit {
	t.Helper()
	unit, err := program.Check(pkg, sources)
	if err != nil {
		t.Fatalf("%s, with %d files rewritten, does not compile: %v", pkg.PkgPath, len(sources), err)
	}
	return unit
}
