package judge

import (
	"testing"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link/linktest"
)

func TestLinkTellsWhichCalleesIgnoreTheirContext(t *testing.T) {
	bodies := map[string]flow.Truth{
		`return nil`:                               flow.No,
		`_ = ctx.Value(1); return deaf(ctx)`:       flow.No,
		`return alert(context.WithoutCancel(ctx))`: flow.No,
		`return deaf(tagged(ctx))`:                 flow.No,
		`return alert(tagged(ctx))`:                flow.Maybe,
		`return alert(ctx)`:                        flow.Maybe,
		`go func() { <-ctx.Done() }(); return nil`: flow.Maybe,
		`kept = ctx; return nil`:                   flow.Maybe,
		`_, err := http.NewRequestWithContext(ctx, "GET", "/", nil); return err`: flow.Maybe,
		`return ping(tagged(ctx))`:                flow.Yes,
		`go ping(ctx); return nil`:                flow.Maybe,
		`return ping(context.WithoutCancel(ctx))`: flow.No,
	}
	for body, want := range bodies {
		p := linktest.Load(t, `
-- internal/jobs --
type saver interface{ save(context.Context) error }
type disk struct{}
var kept context.Context
func (disk) save(ctx context.Context) error { `+body+` }
func deaf(ctx context.Context) error  { return nil }
func alert(ctx context.Context) error { return ctx.Err() }
func ping(ctx context.Context) error {
	req, err := http.NewRequestWithContext(ctx, "GET", "/", nil)
	if err != nil { return err }
	_, err = http.DefaultClient.Do(req)
	return err
}
func tagged(ctx context.Context) context.Context { return context.WithValue(ctx, 1, 2) }
func Run(ctx context.Context) error { var s saver = disk{}; return s.save(ctx) }
`)
		const jobs = linktest.Module + "/internal/jobs."
		if got := answerOf(p, report.Question{Kind: report.Heeds, Func: jobs + "Run", Callee: jobs + "saver.save"}); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", body, got.truth, got.why, want)
		}
	}
}

func TestLinkFindsACallInALiteralWhoseLineIsUnknown(t *testing.T) {
	for body, want := range map[string]flow.Truth{`_ = ctx.Value(1)`: flow.No, `<-ctx.Done()`: flow.Maybe} {
		p := linktest.Load(t, `
-- internal/jobs --
func note(ctx context.Context) { `+body+` }
func Run(ctx context.Context)  { go func() { note(ctx) }() }
`)
		const jobs = linktest.Module + "/internal/jobs."
		if got := answerOf(p, report.Question{Kind: report.Heeds, Func: jobs + "Run", Callee: jobs + "note"}); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", body, got.truth, got.why, want)
		}
	}
}

func TestLinkTellsGinsOwnContextFromItsRequests(t *testing.T) {
	p := linktest.Load(t, `
-- github.com/gin-gonic/gin --
type Context struct { context.Context; Request *http.Request }
-- internal/jobs --
func Own(ctx context.Context)      { <-ctx.Done() }
func Requests(ctx context.Context) { <-ctx.Done() }
func Plain(ctx context.Context)    { <-ctx.Done() }
-- api --
func Serve(ctx context.Context, w http.ResponseWriter, r *http.Request) { jobs.Plain(ctx) }
func Handle(c *gin.Context) { jobs.Own(c); jobs.Requests(c.Request.Context()) }
`)
	for name, want := range map[string]flow.Truth{"Own": flow.No, "Requests": flow.Yes, "Plain": flow.Yes} {
		got := answerOf(p, report.Question{Kind: report.IsRequests, Func: linktest.Module + "/internal/jobs." + name, Param: "ctx"})
		if got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", name, got.truth, got.why, want)
		}
	}
}

func TestUsersOfALibraryMayHeedAContext(t *testing.T) {
	p := linktest.Load(t, `
-- jobs --
type Saver interface{ Save(context.Context) error }
type disk struct{}
func (disk) Save(ctx context.Context) error { return nil }
func Run(ctx context.Context) error { var s Saver = disk{}; return s.Save(ctx) }
`)
	const jobs = linktest.Module + "/jobs."
	if got := answerOf(p, report.Question{Kind: report.Heeds, Func: jobs + "Run", Callee: jobs + "Saver.Save"}); got.truth != flow.Maybe {
		t.Errorf("got %v (%s), want no verdict", got.truth, got.why)
	}
}

func TestLinkTellsWhichCalleesCannotFailForTheirContext(t *testing.T) {
	for body, want := range map[string]flow.Truth{
		`return nil`:                 flow.No,
		`linger(ctx); return nil`:    flow.No,
		`go linger(ctx); return nil`: flow.Maybe,
		`return alert(ctx)`:          flow.Maybe,
		`if !isLive(ctx) { return context.Canceled }; return nil`: flow.Maybe,
	} {
		p := linktest.Load(t, `
-- jobs --
type Saver interface{ Save(context.Context) error }
type disk struct{}
func (disk) Save(ctx context.Context) error { `+body+` }
func linger(ctx context.Context)      { <-ctx.Done() }
func alert(ctx context.Context) error { return ctx.Err() }
func isLive(ctx context.Context) bool { return ctx.Err() == nil }
func Run(ctx context.Context) error   { var s Saver = disk{}; return s.Save(ctx) }
`)
		const jobs = linktest.Module + "/jobs."
		if got := answerOf(p, report.Question{Kind: report.FailsByEnd, Func: jobs + "Run", Callee: jobs + "Saver.Save"}); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", body, got.truth, got.why, want)
		}
	}
}

func TestUsersOfALibraryMayPickAnyOfItsImplementations(t *testing.T) {
	p := linktest.Load(t, `
-- store --
type Saver interface{ Save(context.Context) error }
-- cloud --
type Bucket struct{}
func (Bucket) Save(ctx context.Context) error { return ctx.Err() }
-- jobs --
type discard struct{}
func (discard) Save(ctx context.Context) error { return nil }
func Run(ctx context.Context) error { var s store.Saver = discard{}; return s.Save(ctx) }
`)
	for _, kind := range []report.QuestionKind{report.Heeds, report.FailsByEnd} {
		q := report.Question{Kind: kind, Func: linktest.Module + "/jobs.Run", Callee: linktest.Module + "/store.Saver.Save"}
		if got := answerOf(p, q); got.truth != flow.Maybe {
			t.Errorf("question %d: got %v (%s), want no verdict", kind, got.truth, got.why)
		}
	}
}

func TestLinkTellsWhichLocksAreLeases(t *testing.T) {
	for body, want := range map[string]flow.Truth{`return redislock.Free(ctx)`: flow.No, `return ctx.Err()`: flow.Maybe} {
		p := linktest.Load(t, `
-- github.com/bsm/redislock --
func Free(ctx context.Context) error { return nil }
-- internal/jobs --
var _ = redislock.Free
func unlock(ctx context.Context) error { `+body+` }
func Run(ctx context.Context)          { defer unlock(ctx) }
`)
		const jobs = linktest.Module + "/internal/jobs."
		if got := answerOf(p, report.Question{Kind: report.LacksLease, Func: jobs + "Run", Callee: jobs + "unlock"}); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", body, got.truth, got.why, want)
		}
	}
}
