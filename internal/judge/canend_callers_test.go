package judge

import (
	"testing"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/engine/flow"
)

func TestCanEndGoesByWhatEveryCallerPasses(t *testing.T) {
	source := enginetest.Load(t, `
type Service struct{ Life context.Context }

func onlyForService(ctx context.Context) { <-ctx.Done() }
func forAnyone(ctx context.Context)      { <-ctx.Done() }

func (s *Service) Run()       { onlyForService(s.Life); forAnyone(s.Life) }
func Ask(ctx context.Context) { forAnyone(ctx) }
`)
	for function, want := range map[string]flow.Truth{"onlyForService": flow.No, "forAnyone": flow.Maybe} {
		g := source.Graph(function)
		if got := NewFunction(g, source.Syntax).CanEnd(g.Tasks[0].Frame().Args[0], MidRun); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", function, got.truth, got.why, want)
		}
	}
}
