package lostdeadline_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/cancellint/cancellint/passes/internal/trial"
	"github.com/cancellint/cancellint/passes/lostdeadline/testdata/right"
	"github.com/cancellint/cancellint/passes/lostdeadline/testdata/wrong"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		slowIssuer(wrong.Login), slowIssuer(right.Login),
		"returns after 1m30s, timed out: false", "returns after 5s, timed out: true",
	)
}

func slowIssuer(login func(context.Context, *http.Client, string) (string, error)) trial.Trial {
	return func(t *testing.T) string {
		_, client := trial.Serve(t, func(_ http.ResponseWriter, r *http.Request) { trial.Sleep(r.Context(), 90*time.Second) })
		start := time.Now()
		_, err := login(t.Context(), client, trial.PipeURL)
		return fmt.Sprintf("returns after %v, timed out: %t", time.Since(start), errors.Is(err, context.DeadlineExceeded))
	}
}
