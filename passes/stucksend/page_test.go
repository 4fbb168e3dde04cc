package stucksend_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/cancellint/cancellint/passes/internal/trial"
	"github.com/cancellint/cancellint/passes/stucksend/testdata/right"
	"github.com/cancellint/cancellint/passes/stucksend/testdata/wrong"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		lateProbe(wrong.Ping), lateProbe(right.Ping),
		trial.Blocked, "context deadline exceeded",
	)
}

func lateProbe(ping func(context.Context, trial.Step) error) trial.Trial {
	return func(t *testing.T) string {
		return fmt.Sprint(ping(trial.OneSecond(t), trial.SlowToStop))
	}
}
