package uncancelled_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/cancellint/cancellint/passes/internal/trial"
	"github.com/cancellint/cancellint/passes/uncancelled/testdata/right"
	"github.com/cancellint/cancellint/passes/uncancelled/testdata/wrong"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		failLogin(wrong.Upload), failLogin(right.Upload),
		"the context ends after 1h0m0s", "the context ends after 0s",
	)
}

func failLogin(upload func(context.Context, trial.Step, trial.Step) error) trial.Trial {
	return func(t *testing.T) string {
		var ended <-chan struct{}
		login := func(ctx context.Context) error {
			ended = ctx.Done()
			return errors.New("bad password")
		}
		if upload(t.Context(), login, nil) == nil {
			t.Error("the failed login was not reported")
		}
		start := time.Now()
		<-ended
		return fmt.Sprint("the context ends after ", time.Since(start))
	}
}
