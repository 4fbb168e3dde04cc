package timeouterr_test

import (
	"context"
	"net/http"
	"testing"

	"github.com/cancellint/cancellint/passes/internal/trial"
	"github.com/cancellint/cancellint/passes/timeouterr/testdata/right"
	"github.com/cancellint/cancellint/passes/timeouterr/testdata/wrong"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		neverFinish(wrong.Status), neverFinish(right.Status),
		"Internal Server Error", "Gateway Timeout",
	)
}

func neverFinish(status func(context.Context, <-chan struct{}) int) trial.Trial {
	return func(t *testing.T) string {
		return http.StatusText(status(trial.OneSecond(t), make(chan struct{})))
	}
}
