package judge

import (
	"testing"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link/linktest"
)

func TestAFailureMustBeSeenToComeAgain(t *testing.T) {
	p := linktest.Load(t, `
-- main --
var arguments []string

func forEachArgument(ctx context.Context) { <-ctx.Done() }
func forEver(ctx context.Context)         { <-ctx.Done() }

func main() {
	for range arguments {
		forEachArgument(context.TODO())
	}
	for {
		forEver(context.TODO())
	}
}`)
	for name, want := range map[string]flow.Truth{"forEachArgument": flow.No, "forEver": flow.Yes} {
		q := report.Question{Kind: report.FailsAgain, Func: linktest.Module + "/main." + name}
		if got := answerOf(p, q); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", name, got.truth, got.why, want)
		}
	}
}

func TestARepeatNeedsSomeSignInTheWholeProgram(t *testing.T) {
	p := linktest.Load(t, `
-- example.org/kit --
func Action(func())    {}
func Subscribe(func()) {}
-- main --
var arguments []string

func atStartUp(ctx context.Context)       { <-ctx.Done() }
func forEachMessage(ctx context.Context)  { <-ctx.Done() }
func forEachArgument(ctx context.Context) { <-ctx.Done() }

func main() {
	kit.Action(func() { atStartUp(context.TODO()) })
	kit.Subscribe(func() { forEachMessage(context.TODO()) })
	for range arguments {
		forEachArgument(context.TODO())
	}
}`)
	for name, want := range map[string]flow.Truth{"atStartUp": flow.No, "forEachMessage": flow.Maybe, "forEachArgument": flow.Maybe} {
		q := report.Question{Kind: report.Repeats, Func: linktest.Module + "/main." + name}
		if got := answerOf(p, q); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", name, got.truth, got.why, want)
		}
	}
}
