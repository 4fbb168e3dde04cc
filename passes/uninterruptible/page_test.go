package uninterruptible_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/cancellint/cancellint/passes/internal/trial"
	"github.com/cancellint/cancellint/passes/uninterruptible/testdata/right"
	"github.com/cancellint/cancellint/passes/uninterruptible/testdata/wrong"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		neverHealthy(wrong.WaitHealthy), neverHealthy(right.WaitHealthy),
		"context deadline exceeded after 30s", "context deadline exceeded after 1s",
	)
}

func neverHealthy(wait func(context.Context, func(context.Context) bool) error) trial.Trial {
	return func(t *testing.T) string {
		start := time.Now()
		err := wait(trial.OneSecond(t), func(context.Context) bool { return false })
		return fmt.Sprint(err, " after ", time.Since(start))
	}
}
