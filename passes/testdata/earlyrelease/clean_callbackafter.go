package earlyrelease

// The completion callback runs only after the work has returned.

import (
	"context"
	"log"

	"golang.org/x/sync/semaphore"
)

func thenCall(work func() error, after func(error)) { go func() { after(work()) }() }

func Publish(ctx context.Context, sem *semaphore.Weighted, push func(context.Context) error) error {
	if err := sem.Acquire(ctx, 1); err != nil {
		return err
	}
	thenCall(func() error { return push(ctx) }, func(err error) {
		sem.Release(1)
		log.Print("published: ", err)
	})
	return nil
}
