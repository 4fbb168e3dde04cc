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
