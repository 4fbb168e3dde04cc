package passes_test

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"go/token"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/passes/internal/randomprogram"
	"github.com/cancellint/cancellint/tools/inprocess"
)

var (
	randomSeed     = flag.Uint64("random.seed", 0, "the seed of the first random program")
	randomPrograms = flag.Uint64("random.programs", 40, "how many random programs to analyse")
)

func TestRandomProgramsNeitherCrashNorVary(t *testing.T) {
	program := loadImports(t, randomprogram.Imports...)
	rules := map[string]int{}
	for seed := *randomSeed; seed < *randomSeed+*randomPrograms; seed++ {
		source := randomprogram.New(seed)
		unit := checkSource(t, program, source)
		outcome := inspect(t, unit)
		if len(outcome.Gaps) > 0 { // no function here is large enough to be skipped fairly
			t.Fatalf("seed %d: not analysed: %+v\n%s", seed, outcome.Gaps, source)
		}
		again := checkSource(t, program, source)
		if first, second := output(t, unit, outcome), output(t, again, inspect(t, again)); first != second {
			t.Fatalf("seed %d: two runs differ:\n%s\nand:\n%s\n%s", seed, first, second, source)
		}
		for _, f := range outcome.Findings {
			rules[f.Rule]++
		}
	}
	t.Logf("findings: %v", rules)
	if len(rules) < 5 && *randomPrograms >= 40 {
		t.Errorf("the programs reach too few rules: %v", rules)
	}
}

// output spells out a package's findings and fact.
func output(t *testing.T, unit *inprocess.Unit, outcome *report.Outcome) string {
	t.Helper()
	var text strings.Builder
	line := func(start, end token.Pos, what ...any) {
		fmt.Fprintln(&text, unit.Fset.Position(start), unit.Fset.Position(end), what)
	}
	for _, f := range outcome.Findings {
		line(f.Pos, f.End, f.Rule, f.Level, f.Message, f.Advice)
		for _, step := range f.Steps {
			line(step.Pos, step.End, step.Text)
		}
		if f.Fix != nil {
			for _, edit := range f.Fix.TextEdits {
				line(edit.Pos, edit.End, string(edit.NewText))
			}
		}
	}
	fact, err := unit.Fact()
	if err != nil {
		t.Fatal(err)
	}
	fmt.Fprintf(&text, "fact %x\n", sha256.Sum256(fmt.Appendf(nil, "%#v", fact)))
	return text.String()
}

func loadImports(t testing.TB, paths ...string) *inprocess.Program {
	t.Helper()
	program, err := inprocess.Load(".", false, paths...)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func checkSource(t testing.TB, program *inprocess.Program, source []byte) *inprocess.Unit {
	t.Helper()
	unit, err := program.CheckSource(source)
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return unit
}

func inspect(t testing.TB, unit *inprocess.Unit) *report.Outcome {
	t.Helper()
	outcome, err := unit.Inspect()
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}
