package ignoreddone

// The error of Acquire is acted on through a variable, and the last Acquire cannot fail.

import (
	"context"

	"golang.org/x/sync/semaphore"
)

func FanOut(ctx context.Context, n int64, jobs []func(context.Context)) error {
	sem := semaphore.NewWeighted(n)
	var failed error
	for _, job := range jobs {
		if err := sem.Acquire(ctx, 1); err != nil {
			failed = err
		}
		if failed != nil {
			break
		}
		go func() {
			defer sem.Release(1)
			job(ctx)
		}()
	}
	_ = sem.Acquire(context.WithoutCancel(ctx), n)
	return failed
}
