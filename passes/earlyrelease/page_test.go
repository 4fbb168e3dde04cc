package earlyrelease_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/cancellint/cancellint/passes/earlyrelease/testdata/right"
	"github.com/cancellint/cancellint/passes/earlyrelease/testdata/wrong"
	"github.com/cancellint/cancellint/passes/internal/trial"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		outlastCallers(wrong.Limit), outlastCallers(right.Limit),
		"5 running in 1 slot", "1 running in 1 slot",
	)
}

func outlastCallers(limit func(context.Context, chan struct{}, trial.Step) error) trial.Trial {
	return func(t *testing.T) string {
		slots := make(chan struct{}, 1)
		var running atomic.Int32
		work := func(ctx context.Context) error {
			running.Add(1)
			defer running.Add(-1)
			return trial.SlowToStop(ctx)
		}
		for range 5 {
			if limit(trial.OneSecond(t), slots, work) == nil {
				t.Error("a caller did not time out")
			}
		}
		return fmt.Sprintf("%d running in %d slot", running.Load(), cap(slots))
	}
}
