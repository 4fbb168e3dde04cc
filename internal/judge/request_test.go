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

func TestLinkFindsGinsFallbackInAnotherPackage(t *testing.T) {
	for setting, want := range map[string]flow.Truth{"ContextWithFallback": flow.No, "UseH2C": flow.Maybe} {
		p := linktest.Load(t, `
-- github.com/gin-gonic/gin --
type Engine struct{ ContextWithFallback, UseH2C bool }
-- server --
func Configure(engine *gin.Engine) { engine.`+setting+` = true }
`)
		if got := answerOf(p, report.Question{Kind: report.LacksFallback}); got.truth != want {
			t.Errorf("with %s set: got %v (%s), want %v", setting, got.truth, got.why, want)
		}
	}
}

func TestWhatAReconcilerCallsRepeats(t *testing.T) {
	p := linktest.Load(t, `
-- sigs.k8s.io/controller-runtime/pkg/reconcile --
type Request struct{ Name string }
-- internal/jobs --
type Request = reconcile.Request
type Controller struct{}
func (Controller) Reconcile(ctx context.Context, req Request) error { return apply(ctx) }
func (Controller) Prepare(ctx context.Context, name string) error   { return plan(ctx) }
func apply(ctx context.Context) error { <-ctx.Done(); return nil }
func plan(ctx context.Context) error  { <-ctx.Done(); return nil }
`)
	for name, want := range map[string]flow.Truth{"apply": flow.Yes, "plan": flow.Maybe} {
		if got := answerOf(p, report.Question{Kind: report.Repeats, Func: linktest.Module + "/internal/jobs." + name}); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", name, got.truth, got.why, want)
		}
	}
}

func TestHolderOfGinsOwnContextMayNotEnd(t *testing.T) {
	for name, c := range map[string]struct {
		passed, setting string
		want            flow.Truth
	}{
		"gin's own":     {"c", "UseH2C", flow.Maybe},
		"with fallback": {"c", "ContextWithFallback", flow.Yes},
		"the request's": {"c.Request.Context()", "UseH2C", flow.Yes},
	} {
		p := linktest.Load(t, `
-- github.com/gin-gonic/gin --
type Engine struct{ ContextWithFallback, UseH2C bool }
type Context struct{ context.Context; Request *http.Request }
-- main --
func main() { new(gin.Engine).`+c.setting+` = true; load(context.Background()) }
func serve(c *gin.Context) { load(`+c.passed+`) }
func load(ctx context.Context) { fetch() }
func fetch() { http.Get("u") }
`)
		trace := &Trace{Program: p, Site: linktest.Func(t, p, "main.fetch").Steps[0]}
		if got := trace.HeldCanEnd(p.Holder(trace.Site)); got.truth != c.want {
			t.Errorf("%s: got %v (%s), want %v", name, got.truth, got.why, c.want)
		}
	}
}
