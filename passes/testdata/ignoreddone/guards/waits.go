package guards

// The error of a cancellable wait is weighed or passed on, or belongs to more than the wait.

import (
	"context"
	"errors"
	"log"
	"net"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

func nap(ctx context.Context) error {
	select {
	case <-time.After(time.Second):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func deliver(ctx context.Context, send func() error) error {
	for range 3 {
		if send() == nil {
			return nil
		}
		if err := nap(ctx); err != nil {
			return err
		}
	}
	return errors.New("undelivered")
}

func BestEffortDelivery(ctx context.Context, send func() error, archive func()) {
	if err := deliver(ctx, send); err != nil {
		log.Print(err)
	}
	archive()
}

func ReturnedAfterCleanup(ctx context.Context, cleanUp func()) error {
	err := nap(ctx)
	cleanUp()
	return err
}

func awaitIdle(ctx context.Context, busy *atomic.Bool) error {
	for busy.Load() {
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func GraceThenClose(ctx context.Context, busy *atomic.Bool, conn net.Conn) {
	_ = awaitIdle(ctx, busy)
	conn.Close()
}

func ReleasesOnlyWhatItTook(ctx context.Context, sem *semaphore.Weighted, job func()) {
	if sem.Acquire(ctx, 1) == nil {
		defer sem.Release(1)
	}
	job()
}
