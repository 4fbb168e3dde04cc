package sharedcancel_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/cancellint/cancellint/passes/internal/trial"
	"github.com/cancellint/cancellint/passes/sharedcancel/testdata/right"
	"github.com/cancellint/cancellint/passes/sharedcancel/testdata/wrong"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		impatientFirstCaller(func(load loader) loader { return (&wrong.Setting{Load: load}).Get }),
		impatientFirstCaller(func(load loader) loader { return (&right.Setting{Load: load}).Get }),
		`"", error: context deadline exceeded`, `"blue", error: <nil>`,
	)
}

type loader = func(context.Context) (string, error)

func impatientFirstCaller(newSetting func(load loader) (get loader)) trial.Trial {
	return func(t *testing.T) string {
		get := newSetting(func(ctx context.Context) (string, error) {
			if err := trial.Sleep(ctx, 2*time.Second); err != nil {
				return "", err
			}
			return "blue", nil
		})
		_, _ = get(trial.OneSecond(t))
		value, err := get(t.Context())
		return fmt.Sprintf("%q, error: %v", value, err)
	}
}
