package judge

import (
	"testing"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link/linktest"
)

func TestTrusted(t *testing.T) {
	source := enginetest.Load(t, `
func checked(ctx context.Context) { select { case <-ctx.Done(): case <-time.After(1): } }
func believed(ctx context.Context) { select { case <-ctx.Done(): case <-time.After(1): } }
func Exported(ctx context.Context) { select { case <-ctx.Done(): case <-time.After(1): } }

func Careful(ctx context.Context) error { checked(ctx); believed(ctx); return ctx.Err() }
func Again(ctx context.Context) error   { checked(ctx); return ctx.Err() }
func Careless(ctx context.Context)      { believed(ctx) }
`)
	for function, want := range map[string]flow.Truth{"checked": flow.No, "believed": flow.Yes, "Exported": flow.Maybe} {
		g := source.Graph(function)
		if got := NewFunction(g, source.Syntax).Trusted(g.Tasks[0], g.Tasks[0].Frame().Args[0]); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", function, got.truth, got.why, want)
		}
	}
}

func TestLinkTellsWhetherCallersTrust(t *testing.T) {
	for after, want := range map[string]flow.Truth{
		`return nil`:                                flow.Yes,
		`return ctx.Err()`:                          flow.No,
		`return ping(ctx)`:                          flow.No,
		`ping(ctx); println(); return nil`:          flow.Yes,
		`return ping(context.WithoutCancel(ctx))`:   flow.Yes,
		`if n > 0 { return ping(ctx) }; return nil`: flow.Yes,
	} {
		p := linktest.Load(t, `
-- internal/jobs --
func Count(ctx context.Context) int { <-ctx.Done(); return 0 }
func ping(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, "GET", "/", nil)
	if err != nil { return err }
	_, err = http.DefaultClient.Do(req)
	return err
}
func Run(ctx context.Context) error { n := Count(ctx); _ = n; `+after+` }
`)
		if got := answerOf(p, report.Question{Kind: report.IsTrusted, Func: linktest.Module + "/internal/jobs.Count"}); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", after, got.truth, got.why, want)
		}
	}
}
