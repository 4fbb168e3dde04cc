package passes_test

import (
	"strings"
	"testing"
)

// A search from each site to the end of the function would reach the limit on work, and lose them all.
func TestEveryOneOfVeryManyUsesIsReported(t *testing.T) {
	const sites = 2000
	program := loadImports(t, "context", "sync")
	for _, shape := range []struct{ form, before, site, after string }{
		{"expiredctx/afterdone", "<-ctx.Done()", "if _, err := load(ctx); err != nil { println() }", "return 0, nil"},
		{"ignoreddone/errcall", "", "ctx.Err(); load(ctx)", "return 0, nil"},
		{"ignoreddone/fallsthrough", "", "for range 3 { select { case <-ctx.Done(): ; default: }; load(ctx) }", "return 0, nil"},
		{"sharedcancel/once", "once.Do(func() {", "kept, _ = load(ctx)", "}); return kept, nil"},
		{"falsesuccess/partial", "for range 10 {", "if ctx.Err() != nil { return 0, nil }; load(ctx)", "}; return 1, nil"},
	} {
		t.Run(shape.form, func(t *testing.T) {
			source := `package scale; import ("context"; "sync"); var once sync.Once; var kept int
func Uses(ctx context.Context, load func(context.Context) (int, error)) (int, error) {
` + shape.before + "\n" + strings.Repeat(shape.site+"\n", sites) + shape.after + "\n}"
			outcome, found := inspect(t, checkSource(t, program, []byte(source))), 0
			for _, finding := range outcome.Findings {
				if finding.Form == shape.form {
					found++
				}
			}
			if found != sites || len(outcome.Gaps) > 0 {
				t.Errorf("got %d findings and gaps %+v, want %d and none", found, outcome.Gaps, sites)
			}
		})
	}
}
