package hotretry

// Each try has a timeout of its own, under a parent that may have ended.

import (
	"context"
	"log"
	"time"

	"golang.org/x/sync/semaphore"
)

func tryAcquire(ctx context.Context, sem *semaphore.Weighted) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return sem.Acquire(ctx, 1)
}

func AwaitRoom(ctx context.Context, sem *semaphore.Weighted) error {
	for {
		err := tryAcquire(ctx, sem) // want `tries again for ever.*hotretry`
		if err == nil {
			return nil
		}
		log.Print("still waiting")
	}
}

func AwaitRoomFixed(ctx context.Context, sem *semaphore.Weighted) error {
	for {
		err := tryAcquire(ctx, sem)
		if err == nil || ctx.Err() != nil {
			return err
		}
		log.Print("still waiting")
	}
}
