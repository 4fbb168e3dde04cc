package variants

import (
	"context"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

func SpinsOnEitherContext(first, second context.Context, jobs <-chan func()) {
	for {
		select {
		case <-first.Done(): // want `spins.*ignoreddone`
		case <-second.Done(): // want `spins.*ignoreddone`
		case job := <-jobs:
			job()
		}
	}
}

func LacksTwoPermits(ctx context.Context, disks, cores *semaphore.Weighted, job func()) {
	_ = disks.Acquire(ctx, 1) // want `without the permit of disks.*ignoreddone`
	defer disks.Release(1)
	_ = cores.Acquire(ctx, 1) // want `without the permit of cores.*ignoreddone`
	defer cores.Release(1)
	job()
}

func SkipsTwoPauses(ctx context.Context, limit *rate.Limiter, ask, confirm func()) {
	_ = limit.Wait(ctx) // want `without having waited.*ignoreddone`
	ask()
	_ = limit.Wait(ctx) // want `without having waited.*ignoreddone`
	confirm()
}
