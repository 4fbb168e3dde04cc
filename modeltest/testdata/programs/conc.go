package programs

import (
	"context"
	"errors"
	"time"

	"github.com/sourcegraph/conc"
	concpool "github.com/sourcegraph/conc/pool"
	"github.com/sourcegraph/conc/stream"
	"golang.org/x/sync/semaphore"
)

func ConcReleasedAtLaunch(ctx context.Context, sem *semaphore.Weighted, jobs []func()) error {
	var wg conc.WaitGroup
	defer wg.Wait()
	for _, job := range jobs {
		if err := sem.Acquire(ctx, 1); err != nil {
			return err
		}
		wg.Go(func() { job() })
		sem.Release(1) // want `earlyrelease`
	}
	return nil
}

func ConcNeverRefuses(ctx context.Context, sem *semaphore.Weighted, job func() error) error {
	p := concpool.New().WithErrors()
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	p.Go(func() error { defer sem.Release(1); return job() })
	return p.Wait()
}

func ConcJoinsAfterTimeout(job func()) error {
	p, done := concpool.New(), make(chan struct{})
	p.Go(func() { defer close(done); job() })
	select {
	case <-done:
		return nil
	case <-time.After(time.Second):
		p.Wait() // want `latewait`
		return errors.New("too slow")
	}
}

func ConcJoinsBeforeCancel(ctx context.Context, job func(context.Context) int) []int {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	p := concpool.NewWithResults[int]()
	p.Go(func() int { return job(ctx) })
	return p.Wait()
}

func ConcContextPoolLeftBehind(ctx context.Context, job func(context.Context) error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel() // want `earlycancel`
	p := concpool.New().WithErrors().WithContext(ctx).WithCancelOnError()
	p.Go(func(ctx context.Context) error { return job(ctx) })
}

func ConcContextPoolJoined(ctx context.Context, jobs []func(context.Context) (int, error)) ([]int, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	p := concpool.NewWithResults[int]().WithContext(ctx)
	p.WithMaxGoroutines(4)
	for _, job := range jobs {
		p.Go(job)
	}
	return p.Wait()
}

func ConcParentOutlivesThePool(ctx context.Context, fetch, save func(context.Context) error) error {
	p := concpool.New().WithContext(ctx)
	p.Go(func(ctx context.Context) error { return fetch(ctx) })
	if err := p.Wait(); err != nil {
		return err
	}
	return save(ctx)
}

func ConcStreamLeftBehind(ctx context.Context, job func(context.Context) stream.Callback) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel() // want `earlycancel`
	stream.New().Go(func() stream.Callback { return job(ctx) })
}
