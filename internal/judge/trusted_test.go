package judge

import (
	"testing"

	"github.com/cancellint/cancellint/internal/engine/enginetest"
	"github.com/cancellint/cancellint/internal/engine/flow"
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
		if got := NewFunction(g, source.Syntax).Trusted(g.Tasks[0]); got.truth != want {
			t.Errorf("%s: got %v (%s), want %v", function, got.truth, got.why, want)
		}
	}
}
