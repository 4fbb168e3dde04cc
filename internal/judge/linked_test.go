package judge

import (
	"testing"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link/linktest"
)

const clientsElsewhere = `
-- web --
var Timed, Bare = &http.Client{Timeout: time.Second}, &http.Client{}
-- mocks --
func Reply() {}
-- main --
func timed() { web.Timed.Get("") }
func bare() { web.Bare.Get("") }
func both() { web.Timed.Get(""); web.Bare.Get("") }
func nested() { go func() { web.Timed.Get("") }() }
func main() { timed(); bare(); both(); nested() }`

func TestTheLinkKnowsAClientFromAnotherPackage(t *testing.T) {
	p := linktest.Load(t, clientsElsewhere)
	for name, want := range map[string]flow.Truth{"timed": flow.No, "bare": flow.Yes, "both": flow.Maybe, "nested": flow.No} {
		q := report.Question{Kind: report.TakesLong, Func: linktest.Module + "/main." + name, Callee: models.HTTPClient + ".Get"}
		if got := answerOf(p, q); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", name, got.truth, got.why, want)
		}
	}
}

func TestTheLinkCorrectsTheGuessAtProduction(t *testing.T) {
	p := linktest.Load(t, clientsElsewhere)
	for pkg, test := range map[string]struct {
		guess Answer
		want  report.Level
	}{"web": {inHarness, report.Error}, "mocks": {inProduction, report.Note}} {
		r := ruling{level: report.Error}
		r.weighUse(test.guess.asking(false, report.Question{Kind: report.IsProduction, Package: linktest.Module + "/" + pkg}), Form{})
		if got, because, _ := Rehear(p, r.hearing(pkg)); got != test.want {
			t.Errorf("%s: got %v %q, want %v", pkg, got, because, test.want)
		}
	}
}

func TestOnlyATimeoutInTheProgramExcusesACallWithNoContext(t *testing.T) {
	p := linktest.Load(t, `
-- web --
func Given(client *http.Client) { client.Get("") }
func Timed() { fetch(&http.Client{Timeout: time.Second}) }
func fetch(client *http.Client) { client.Get("") }`)
	for name, want := range map[string]flow.Truth{"Given": flow.Yes, "fetch": flow.No} {
		q := report.Question{Kind: report.Outstays, Func: linktest.Module + "/web." + name, Callee: models.HTTPClient + ".Get"}
		if got := answerOf(p, q); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", name, got.truth, got.why, want)
		}
	}
}

func TestATimerIsNoLastResortUnderRequests(t *testing.T) {
	p := linktest.Load(t, `
-- web --
func Handle(w http.ResponseWriter, r *http.Request) { served(r.Context()) }
func served(ctx context.Context)   { <-ctx.Done() }
func Exported(ctx context.Context) { <-ctx.Done() }`)
	for name, want := range map[string]flow.Truth{"served": flow.Yes, "Exported": flow.Maybe} {
		q := report.Question{Kind: report.IsServed, Func: linktest.Module + "/web." + name}
		if got := answerOf(p, q); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", name, got.truth, got.why, want)
		}
	}
}
