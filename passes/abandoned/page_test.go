package abandoned_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/cancellint/cancellint/passes/abandoned/testdata/right"
	"github.com/cancellint/cancellint/passes/abandoned/testdata/wrong"
	"github.com/cancellint/cancellint/passes/internal/trial"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		slowQuery(wrong.Search), slowQuery(right.Search),
		"the query runs for 1h0m0s", "the query runs for 1s",
	)
}

func slowQuery(search func(context.Context, func(context.Context) string) (string, error)) trial.Trial {
	return func(t *testing.T) string {
		start := time.Now()
		ran := make(chan time.Duration, 1)
		// The query stops promptly if told; only the time that it takes matters.
		_, _ = search(t.Context(), func(ctx context.Context) string {
			err := trial.Sleep(ctx, time.Hour)
			ran <- time.Since(start)
			return fmt.Sprint(err)
		})
		return fmt.Sprint("the query runs for ", <-ran)
	}
}
