package freshbudget_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/cancellint/cancellint/passes/freshbudget/testdata/right"
	"github.com/cancellint/cancellint/passes/freshbudget/testdata/wrong"
	"github.com/cancellint/cancellint/passes/internal/trial"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		readyInAnHour(wrong.Poll), readyInAnHour(right.Poll),
		"waits for 1h0m0s", "waits for 1m0s",
	)
}

func readyInAnHour(poll func(func() bool) error) trial.Trial {
	return func(*testing.T) string {
		start := time.Now()
		_ = poll(func() bool { return time.Since(start) >= time.Hour })
		return fmt.Sprint("waits for ", time.Since(start))
	}
}
