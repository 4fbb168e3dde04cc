package passes_test

import (
	"fmt"
	"strings"
)

// A shape is a way in which a program can be large.
type shape struct {
	name     string
	small    int
	source   func(n int) string
	findings func(n int) int // that it must give, at the least
}

func none(int) int   { return 0 }
func one(int) int    { return 1 }
func each(n int) int { return n }

var shapes = []shape{
	{"rec", 200, mutualRecursion, none},
	{"stmts", 1000, checkedCalls, one},
	{"arms", 500, wideSelect, one},
	{"manybugs", 200, discardedCancels, each},
	{"returns", 1000, returnsWithoutCancel, each},
	{"polls", 200, pollsThatClaimSuccess, one},
	{"funcs", 2000, functionsWithFindings, each},
	{"helpers", 100, helpersBeforeWait, one},
	{"depth", 50, forwardedWait, one},
	{"table", 5000, tableOfRows, one},
	{"defers", 100, deferredCalls, one},
}

// numbered repeats code for each number below n, which stands for its every "#".
func numbered(n int, code string) string {
	var source strings.Builder
	for i := range n {
		source.WriteString(strings.ReplaceAll(code, "#", fmt.Sprint(i)) + "\n")
	}
	return source.String()
}

const workParameters = "ctx context.Context, work func(context.Context) error"

func mutualRecursion(n int) string {
	var source strings.Builder
	for i := range n {
		fmt.Fprintf(&source, `
func visit%d(ctx context.Context, depth time.Duration) error {
	if err := ctx.Err(); err != nil || depth == 0 { return err }
	if err := visit%d(ctx, depth-1); err != nil { return err }
	return visit%d(ctx, depth-1)
}`, i, (i+1)%n, (7*i+3)%n)
	}
	return source.String()
}

func checkedCalls(n int) string {
	return `func Steps(` + workParameters + `) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel()
	` + numbered(n, `if err := work(ctx); err != nil { return err }`) + unbufferedResult + waitForResult + `}`
}

const lostContext = `last, _ := context.WithTimeout(ctx, time.Hour)
	return work(last)
`

func wideSelect(n int) string {
	return `func Serve(ctx context.Context, inputs []chan time.Duration, use func(time.Duration), keep func(context.Context)) error {
	lost, _ := context.WithTimeout(ctx, time.Hour)
	keep(lost)
	for {
		select {
		` + numbered(n, `case v := <-inputs[#]: use(v)`) + `
		case <-time.After(time.Hour): return nil
		case <-ctx.Done(): return ctx.Err()
		}
	}
}`
}

func discardedCancels(n int) string {
	return `func Discard(` + workParameters + `) {
	` + numbered(n, `ctx#, _ := context.WithTimeout(ctx, time.Hour); work(ctx#)`) + `}`
}

func returnsWithoutCancel(n int) string {
	return `func Steps(` + workParameters + `) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	` + numbered(n, `if err := work(ctx); err != nil { return err }`) + `cancel(); return nil }`
}

func pollsThatClaimSuccess(n int) string {
	return `func Gather(ctx context.Context, rows []time.Duration, use func(time.Duration)) error {
	for _, row := range rows {
		` + numbered(n, `if ctx.Err() == nil { use(row) }`) + `if ctx.Err() != nil { break }
	}
	return nil }`
}

const unbufferedResult = `done := make(chan error)
	go func() { done <- work(ctx) }()
`

const waitForResult = `select {
	case err := <-done: return err
	case <-ctx.Done(): return ctx.Err()
	}
`

func functionsWithFindings(n int) string {
	return "var _ time.Duration\n" + numbered(n, `func Call#(`+workParameters+`) error {
	`+unbufferedResult+waitForResult+`}`)
}

func helpersBeforeWait(n int) string {
	return `var _ time.Duration

func step(` + workParameters + `) error {
	if err := ctx.Err(); err != nil { return err }
	return work(ctx)
}

func await(ctx context.Context, done chan error) error { ` + waitForResult + `}

func Run(` + workParameters + `) error {
	` + numbered(n, `if err := step(ctx, work); err != nil { return err }`) + unbufferedResult + `return await(ctx, done)
}`
}

func forwardedWait(n int) string {
	var source strings.Builder
	for i := range n {
		fmt.Fprintf(&source, "func await%d(ctx context.Context, done chan error) error { return await%d(ctx, done) }\n", i, i+1)
	}
	fmt.Fprintf(&source, "func await%d(ctx context.Context, done chan error) error { %s}\n", n, waitForResult)
	return source.String() + `var _ time.Duration

func Run(` + workParameters + `) error {
	` + unbufferedResult + `return await0(ctx, done)
}`
}

func tableOfRows(n int) string {
	return `type row struct { name string; limit time.Duration }

func Table(` + workParameters + `, use func([]row)) error {
	use([]row{
	` + numbered(n, `{"row #", #},`) + `})
	` + lostContext + `}`
}

func deferredCalls(n int) string {
	return `func Defer(` + workParameters + `, undo func(int)) error {
	` + numbered(n, `defer undo(#); if err := work(ctx); err != nil { return err }`) + lostContext + `}`
}
