package passes_test

import (
	"fmt"
	"go/ast"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/tools/inprocess"
	"github.com/cancellint/cancellint/tools/meter"
)

// Each benchmark has two sizes, of which the larger should cost about ten times as much.

func BenchmarkBranches(b *testing.B) {
	for _, branch := range []struct{ name, code string }{
		{"if", plainBranch},
		{"select", selectBranch},
		{"context", contextBranch},
		{"goroutine", goroutineBranch},
		{"permit", permitBranch},
		{"cancel", cancelBranch},
		{"poll", pollBranch},
		{"retry", retryBranch},
	} {
		b.Run(branch.name, func(b *testing.B) {
			benchmarkSizes(b, 50, func(n int) string { return branches(branch.code, n) })
		})
	}
}

func BenchmarkCallChain(b *testing.B) {
	benchmarkSizes(b, 20, func(n int) string { return chain(n, "return nil") })
}

func BenchmarkRecursiveCycle(b *testing.B) {
	benchmarkSizes(b, 20, func(n int) string { return chain(n, "return Link0(ctx, ch)") })
}

// BenchmarkShapes has the ways in which a generated program can be large. Its peak-MB includes syntax and types.
func BenchmarkShapes(b *testing.B) {
	for _, s := range shapes {
		b.Run(s.name, func(b *testing.B) { benchmarkSizes(b, s.small, s.source) })
	}
}

func TestEveryShapeKeepsItsFindings(t *testing.T) {
	program := loadImports(t, "context", "time")
	for _, s := range shapes {
		t.Run(s.name, func(t *testing.T) {
			n := min(s.small, 120) // past the count at which the rules start to save work
			outcome := inspect(t, checkSource(t, program, []byte(scaleHeader+s.source(n))))
			if got, want := len(outcome.Findings), s.findings(n); got < want || len(outcome.Gaps) > 0 {
				t.Errorf("got %d findings and gaps %v, want %d findings", got, outcome.Gaps, want)
			}
		})
	}
}

func benchmarkSizes(b *testing.B, small int, declarations func(int) string) {
	benchmarkSources(b, loadImports(b, "context", "time"), small, func(n int) string { return scaleHeader + declarations(n) })
}

func benchmarkSources(b *testing.B, program *inprocess.Program, small int, source func(int) string) {
	for _, n := range []int{small, 10 * small} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			unit := checkSource(b, program, []byte(source(n)))
			var skipped int
			meter.Loop(b, func() { skipped = len(inspect(b, unit).Gaps) })
			b.ReportMetric(float64(skipped), "skipped") // if not 0, the other figures only show the limit on work
		})
	}
}

const leak = `
func Leak(ctx context.Context, use func(context.Context)) {
	ctx, _ = context.WithTimeout(ctx, time.Second)
	use(ctx)
}
`

func TestFunctionPastTheLimitIsSkippedAndTheRestReported(t *testing.T) {
	program := loadImports(t, "context", "time")
	for name, function := range map[string]string{
		"too much syntax": branches(plainBranch, 20_000),
		"too much work":   branches(doubling(20), 1),
	} {
		t.Run(name, func(t *testing.T) {
			outcome := inspect(t, checkSource(t, program, []byte(scaleHeader+function+leak)))
			if gaps := outcome.Gaps; len(gaps) != 1 || !strings.HasSuffix(gaps[0].Func, ".Branches") || gaps[0].Panic != "" {
				t.Errorf("got gaps %+v, want Branches skipped without a crash", gaps)
			}
			if findings := outcome.Findings; len(findings) != 1 || findings[0].Rule != "uncancelled" {
				t.Errorf("got findings %+v, want only the one in Leak", findings)
			}
		})
	}
}

func TestStopChannelWithVeryManyUsersIsKnown(t *testing.T) {
	var source strings.Builder
	source.WriteString(`package scale

type server struct{ quit chan struct{} }

func (s *server) stop() { close(s.quit) }

func (s *server) Spin(work chan func()) {
	for {
		select {
		case task := <-work:
			task()
		case <-s.quit:
		}
	}
}
`)
	for i := range 100 {
		fmt.Fprintf(&source, "func (s *server) wait%d() { <-s.quit }\n", i)
	}
	findings := inspect(t, checkSource(t, loadImports(t, "context"), []byte(source.String()))).Findings
	if len(findings) != 1 || findings[0].Rule != "ignoreddone" {
		t.Errorf("got findings %+v, want only the loop that spins", findings)
	}
}

func TestCrashInTheSurveyLosesOneFunction(t *testing.T) {
	unit := checkSource(t, loadImports(t, "context", "time"), []byte(scaleHeader+"func Broken(f func() context.Context) { ctx := f(); _ = ctx }\n"+leak))
	unit.Files[0].Decls[1].(*ast.FuncDecl).Body.List[0].(*ast.AssignStmt).Rhs = nil
	outcome := inspect(t, unit)
	if gaps := outcome.Gaps; len(gaps) != 1 || !strings.HasSuffix(gaps[0].Func, ".Broken") || gaps[0].Panic == "" {
		t.Errorf("got gaps %+v, want only a crash in Broken", gaps)
	}
	if funcs := outcome.Outline.Funcs[1:]; len(funcs) != 1 || !strings.HasSuffix(outcome.Outline.Names[funcs[0].Name], ".Leak") {
		t.Errorf("the outline has %+v, want only Leak", funcs)
	}
	if findings := outcome.Findings; len(findings) != 1 || findings[0].Rule != "uncancelled" {
		t.Errorf("got findings %+v, want only the one in Leak", findings)
	}
}

const scaleHeader = `package scale

import (
	"context"
	"time"
)
`

// The branches are correct code, so that no search ends early at a finding.
const (
	plainBranch = `if next() > n { n++ } else if n == 0 { return nil }`

	selectBranch = `select {
	case n = <-ch:
	case <-ctx.Done():
		return ctx.Err()
	}`

	contextBranch = `if next() > n {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		err := work(ctx)
		cancel()
		if err != nil { return err }
	}`

	goroutineBranch = `if next() > n {
		result := make(chan error, 1)
		go func() { result <- work(ctx) }()
		select {
		case <-result:
		case <-ctx.Done():
			return ctx.Err()
		}
	}`

	permitBranch = `if next() > n {
		ch <- 1
		go func() { defer func() { <-ch }(); next() }()
	}`

	cancelBranch = `if err := work(ctx); err != nil { cancel(); return err }`

	pollBranch = `if ctx.Err() != nil { return ctx.Err() }; n = next()`

	retryBranch = `for work(ctx) != nil {
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return ctx.Err()
		}
	}`
)

// doubling returns n literals that each run the one before twice.
func doubling(n int) string {
	code := "twice0 := func() { <-ch }\n"
	for i := range n {
		code += fmt.Sprintf("twice%d := func() { twice%d(); twice%[2]d() }\n", i+1, i)
	}
	return code + fmt.Sprintf("twice%d()", n)
}

func branches(branch string, n int) string {
	return `
func Branches(ctx context.Context, ch chan int, next func() int, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	n := 0
	` + strings.Repeat(branch+"\n", n) + `
	return work(context.WithValue(ctx, n, n))
}
`
}

// chain returns n functions that each call the next twice, which would make
// inlining without a bound exponential, and a last one with the given body.
func chain(n int, last string) string {
	var source strings.Builder
	for i := range n {
		fmt.Fprintf(&source, `
func Link%d(ctx context.Context, ch chan int) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	select {
	case <-ch:
		return Link%d(ctx, ch)
	case ch <- 1:
		return Link%[2]d(ctx, nil)
	case <-ctx.Done():
		return ctx.Err()
	}
}
`, i, i+1)
	}
	fmt.Fprintf(&source, "\nfunc Link%d(ctx context.Context, ch chan int) error { %s }\n", n, last)
	return source.String()
}
