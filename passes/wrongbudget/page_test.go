package wrongbudget_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/cancellint/cancellint/passes/internal/trial"
	"github.com/cancellint/cancellint/passes/wrongbudget/testdata/right"
	"github.com/cancellint/cancellint/passes/wrongbudget/testdata/wrong"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t, quickQuery(wrong.Lookup), quickQuery(right.Lookup), "context deadline exceeded", "<nil>")
}

func quickQuery(lookup func(context.Context, trial.Step) error) trial.Trial {
	return func(t *testing.T) string {
		return fmt.Sprint(lookup(t.Context(), func(ctx context.Context) error { return trial.Sleep(ctx, time.Millisecond) }))
	}
}
