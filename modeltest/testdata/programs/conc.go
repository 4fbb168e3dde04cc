package programs

import (
	"context"
	"errors"
	"time"

	"github.com/sourcegraph/conc"
	concpool "github.com/sourcegraph/conc/pool"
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
