package latewait_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/cancellint/cancellint/passes/internal/trial"
	"github.com/cancellint/cancellint/passes/latewait/testdata/right"
	"github.com/cancellint/cancellint/passes/latewait/testdata/wrong"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		neverAnswer(wrong.Answer), neverAnswer(right.Answer),
		trial.Blocked, "context deadline exceeded after 1.1s",
	)
}

func neverAnswer(answer func(context.Context, <-chan string, <-chan string) (string, error)) trial.Trial {
	return func(t *testing.T) string {
		start := time.Now()
		_, err := answer(t.Context(), make(chan string), make(chan string))
		return fmt.Sprint(err, " after ", time.Since(start))
	}
}
