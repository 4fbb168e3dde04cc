package expiredctx

// The timeout is recorded under the context that timed out.

import (
	"context"
	"errors"
	"time"
)

func Execute(ctx context.Context, job func(context.Context), mark func(context.Context, string) error) error {
	run, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	job(run)
	if errors.Is(run.Err(), context.DeadlineExceeded) {
		return mark(run, "timed out") // want `expiredctx`
	}
	return mark(ctx, "done")
}

func ExecuteFixed(ctx context.Context, job func(context.Context), mark func(context.Context, string) error) error {
	run, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	job(run)
	if errors.Is(run.Err(), context.DeadlineExceeded) {
		return mark(ctx, "timed out")
	}
	return mark(ctx, "done")
}
