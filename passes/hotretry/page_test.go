package hotretry_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/cancellint/cancellint/passes/hotretry/testdata/right"
	"github.com/cancellint/cancellint/passes/hotretry/testdata/wrong"
	"github.com/cancellint/cancellint/passes/internal/trial"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		briefOutage(wrong.Deliver), briefOutage(right.Deliver),
		"1001 attempts, error: <nil>", "5 attempts, error: <nil>",
	)
}

func briefOutage(deliver func(context.Context, trial.Step) error) trial.Trial {
	return func(t *testing.T) string {
		recovery := time.Now().Add(time.Second)
		attempts := 0
		err := deliver(t.Context(), func(context.Context) error {
			attempts++
			if time.Now().Before(recovery) {
				time.Sleep(time.Millisecond) // the round trip
				return errors.New("overloaded")
			}
			return nil
		})
		return fmt.Sprintf("%d attempts, error: %v", attempts, err)
	}
}
