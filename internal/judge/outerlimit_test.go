package judge

import (
	"testing"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link/linktest"
)

func TestLinkSeesALimitRoundAStop(t *testing.T) {
	const start = "done := make(chan int); go func() { stopAll(s); close(done) }(); "
	for body, want := range map[string]flow.Truth{
		start + "select { case <-done: case <-time.After(time.Second): }":                                      flow.No,
		start + "t := time.NewTimer(time.Second); select { case <-done: case <-t.C: }":                         flow.No,
		start + "c, end := context.WithTimeout(ctx, 1); defer end(); select { case <-done: case <-c.Done(): }": flow.No,
		start + "select { case <-done: case <-ctx.Done(): }":                                                   flow.Maybe,
		start + "select { case <-done: case <-time.After(time.Second): }; stopAll(s)":                          flow.Maybe,
		start + "<-done": flow.Maybe,
	} {
		p := linktest.Load(t, `
-- web --
type Site struct{ srv *http.Server }
func (s *Site) Stop() { s.srv.Shutdown(context.Background()) }
-- main --
func stopAll(s interface{ Stop() }) { s.Stop() }
func leave(ctx context.Context, s *web.Site) { `+body+` }
func main() { leave(context.Background(), &web.Site{}) }`)
		q := report.Question{Kind: report.LacksOuterLimit, Func: linktest.Module + "/web.Site.Stop"}
		if got := answerOf(p, q); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", body, got.truth, got.why, want)
		}
	}
}

func TestLinkSeesThatAWorkerStopsOnlyWithTheProcess(t *testing.T) {
	for body, want := range map[string]flow.Truth{"stop()": flow.No, "for { stop() }": flow.Maybe} {
		p := linktest.Load(t, `
-- main --
var quit chan int
func stop() { close(quit) }
func main() { `+body+` }`)
		if got := answerOf(p, report.Question{Kind: report.StopsMidRun, Func: linktest.Module + "/main.stop"}); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", body, got.truth, got.why, want)
		}
	}
}
