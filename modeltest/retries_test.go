package modeltest

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	retry "github.com/avast/retry-go/v4"
	backoff4 "github.com/cenkalti/backoff/v4"
	backoff5 "github.com/cenkalti/backoff/v5"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/cancellint/cancellint/internal/engine/models"
)

const allowedTries = 3

// Each runs try under a context, with a limit on the number of tries.
var retriers = []struct {
	name, counter, ender string
	run                  func(ctx context.Context, try func() error) error
	end                  func(error) error
}{
	{"github.com/cenkalti/backoff/v4.Retry", "WithMaxRetries", "Permanent", func(ctx context.Context, try func() error) error {
		return backoff4.Retry(try, backoff4.WithContext(backoff4.WithMaxRetries(backoff4.NewExponentialBackOff(), allowedTries-1), ctx))
	}, backoff4.Permanent},
	{"github.com/cenkalti/backoff/v5.Retry", "WithMaxTries", "Permanent", func(ctx context.Context, try func() error) error {
		_, err := backoff5.Retry(ctx, func() (int, error) { return 0, try() }, backoff5.WithMaxTries(allowedTries))
		return err
	}, backoff5.Permanent},
	{"github.com/avast/retry-go/v4.Do", "Attempts", "Unrecoverable", func(ctx context.Context, try func() error) error {
		return retry.Do(try, retry.Context(ctx), retry.Attempts(allowedTries))
	}, retry.Unrecoverable},
}

func TestRetriesStopOnlyForTheContextThatTheyAreGiven(t *testing.T) {
	for _, r := range retriers {
		t.Run(r.name, func(t *testing.T) {
			expectTraits(t, r.name, models.Retries)
			expectTraits(t, models.PackageOf(r.name)+"."+r.counter, models.CountsTries)
			expectTraits(t, models.PackageOf(r.name)+"."+r.ender, models.EndsTries)
			synctest.Test(t, func(t *testing.T) {
				count := func(ctx context.Context, failure error) (tries int) {
					if r.run(ctx, func() error { tries++; return failure }) == nil {
						t.Error("it succeeded, although every try failed")
					}
					return tries
				}
				if tries := count(t.Context(), context.Canceled); tries != allowedTries {
					t.Errorf("it made %d tries on the error of another context, want %d", tries, allowedTries)
				}
				if tries := count(endedContext(t), errors.New("busy")); tries > 1 {
					t.Errorf("it made %d tries under an ended context", tries)
				}
				if tries := count(t.Context(), r.end(errors.New("refused"))); tries != 1 {
					t.Errorf("it made %d tries on an error from %s", tries, r.ender)
				}
			})
		})
	}
}

//nolint:staticcheck // deprecated, but older code still uses them
func TestPollGoesOnUntilItsConditionSaysYesOrFails(t *testing.T) {
	for name, poll := range map[string]func(wait.ConditionFunc) error{
		"Poll":                  func(c wait.ConditionFunc) error { return wait.Poll(time.Second, time.Hour, c) },
		"PollImmediate":         func(c wait.ConditionFunc) error { return wait.PollImmediate(time.Second, time.Hour, c) },
		"PollInfinite":          func(c wait.ConditionFunc) error { return wait.PollInfinite(time.Second, c) },
		"PollImmediateInfinite": func(c wait.ConditionFunc) error { return wait.PollImmediateInfinite(time.Second, c) },
	} {
		t.Run(name, func(t *testing.T) {
			expectTraits(t, "k8s.io/apimachinery/pkg/util/wait."+name, models.Awaits)
			synctest.Test(t, func(t *testing.T) {
				tries := 0
				if err := poll(func() (bool, error) { tries++; return tries == allowedTries, nil }); err != nil || tries != allowedTries {
					t.Errorf("it returned %v after %d tries, want nil after %d", err, tries, allowedTries)
				}
				if err := poll(func() (bool, error) { return false, context.Canceled }); err != context.Canceled {
					t.Errorf("it returned %v, want the condition's error", err)
				}
			})
		})
	}
}
