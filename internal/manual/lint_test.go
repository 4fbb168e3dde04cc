package manual_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/cancellint/cancellint/passes"
)

func TestLinterTellsWrongFromRight(t *testing.T) {
	var examples []string
	for _, p := range passes.Pages() {
		examples = append(examples, "../../passes/"+p.Name+"/testdata/wrong", "../../passes/"+p.Name+"/testdata/right")
	}
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule}, examples...)
	if err != nil {
		t.Fatal(err)
	}
	if packages.PrintErrors(pkgs) > 0 {
		t.Fatal("the examples do not compile")
	}
	for _, strict := range []bool{false, true} {
		t.Run(fmt.Sprint("strict=", strict), func(t *testing.T) {
			setStrict(t, strict)
			defer setStrict(t, false)
			found := lint(t, pkgs)
			for _, p := range passes.Pages() {
				t.Run(p.Name, func(t *testing.T) {
					if got := found[p.Name+"/testdata/wrong"]; len(got) != 1 || !strings.HasSuffix(got[0], "("+p.Name+")") {
						t.Errorf("wrong program: got %q, want one finding of %s", got, p.Name)
					}
					if got := found[p.Name+"/testdata/right"]; len(got) != 0 {
						t.Errorf("right program: got %q, want no finding", got)
					}
				})
			}
		})
	}
}

func setStrict(t *testing.T, strict bool) {
	t.Helper()
	for _, a := range passes.Analyzers() {
		if err := a.Flags.Set("strict", strconv.FormatBool(strict)); err != nil {
			t.Fatal(err)
		}
	}
}

// lint runs every rule and returns the findings by the path of their package below passes.
func lint(t *testing.T, pkgs []*packages.Package) map[string][]string {
	t.Helper()
	graph, err := checker.Analyze(passes.Analyzers(), pkgs, nil)
	if err != nil {
		t.Fatal(err)
	}
	found := make(map[string][]string)
	for _, act := range graph.Roots {
		if act.Err != nil {
			t.Fatalf("%s: %v", act, act.Err)
		}
		for _, d := range act.Diagnostics {
			pos := act.Package.Fset.Position(d.Pos)
			_, example, _ := strings.Cut(act.Package.PkgPath, "/passes/")
			found[example] = append(found[example], fmt.Sprintf("line %d: %s (%s)", pos.Line, d.Message, act.Analyzer.Name))
		}
	}
	return found
}
