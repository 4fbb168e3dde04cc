package judge

import (
	"testing"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/linktest"
)

func TestLinkTellsWhichContextsAreOfARequest(t *testing.T) {
	p := link.Link(linktest.Outlines(t, `
-- jobs --
func Direct(ctx context.Context)   { <-ctx.Done() }
func Limited(ctx context.Context)  { <-ctx.Done() }
func Detached(ctx context.Context) { <-ctx.Done() }
func Uncalled(ctx context.Context) { <-ctx.Done() }
func Mixed(ctx context.Context)    { <-ctx.Done() }
-- api --
func Handle(w http.ResponseWriter, r *http.Request) {
	jobs.Direct(r.Context())
	jobs.Mixed(r.Context())
	jobs.Mixed(context.Background())
	limited, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	jobs.Limited(limited)
	jobs.Detached(context.WithoutCancel(r.Context()))
}
`), true)
	for name, want := range map[string]flow.Truth{"Direct": flow.Yes, "Limited": flow.Yes, "Detached": flow.No, "Uncalled": flow.No, "Mixed": flow.No} {
		got := answerOf(p, report.Question{Kind: report.IsRequests, Func: linktest.Module + "/jobs." + name, Param: "ctx"})
		if got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", name, got.truth, got.why, want)
		}
	}
}
