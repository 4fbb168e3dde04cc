package falsesuccess_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/cancellint/cancellint/passes/falsesuccess/testdata/right"
	"github.com/cancellint/cancellint/passes/falsesuccess/testdata/wrong"
	"github.com/cancellint/cancellint/passes/internal/trial"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		cancelMidway(wrong.TotalSize), cancelMidway(right.TotalSize),
		"10 of 30, error: <nil>", "0 of 30, error: context canceled",
	)
}

func cancelMidway(totalSize func(context.Context, []string, func(string) int) (int, error)) trial.Trial {
	return func(t *testing.T) string {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		total, err := totalSize(ctx, []string{"a", "b", "c"}, func(string) int {
			cancel()
			return 10
		})
		return fmt.Sprintf("%d of 30, error: %v", total, err)
	}
}
