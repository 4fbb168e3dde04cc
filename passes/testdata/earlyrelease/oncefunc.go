package earlyrelease

// OnceFunc prevents a double release but not an early one.

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"
)

func Train(ctx context.Context, gpus *semaphore.Weighted, fit func(context.Context)) error {
	if err := gpus.Acquire(ctx, 1); err != nil {
		return err
	}
	release := sync.OnceFunc(func() { gpus.Release(1) }) // want `by a callback.*earlyrelease`
	stop := context.AfterFunc(ctx, release)
	go func() { defer release(); defer stop(); fit(ctx) }()
	return nil
}

func TrainFixed(ctx context.Context, gpus *semaphore.Weighted, fit func(context.Context)) error {
	if err := gpus.Acquire(ctx, 1); err != nil {
		return err
	}
	release := sync.OnceFunc(func() { gpus.Release(1) })
	go func() { defer release(); fit(ctx) }()
	return nil
}
