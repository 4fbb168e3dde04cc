package variants

import (
	"context"
	"database/sql"
	"time"

	"golang.org/x/sync/semaphore"
)

func MeantToWait(ctx context.Context, cleanUp func()) {
	ctx.Done() // want `only returns a channel.*ignoreddone`
	cleanUp()
}

// The lost cancel function has the same cause, so there is one finding.
func MeantToCancel(parent context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	defer ctx.Done() // want `only returns a channel.*ignoreddone`
	return db.PingContext(ctx)
}

func AcquireDropped(ctx context.Context, sem *semaphore.Weighted, job func()) {
	_ = sem.Acquire(ctx, 1) // want `goes on without.*ignoreddone`
	go func() {
		defer sem.Release(1)
		job()
	}()
}

func LocalStopChannel(in <-chan int, use func(int), run func()) {
	stop := make(chan struct{})
	go func() {
		for {
			select {
			case v := <-in:
				use(v)
			case <-stop: // want `spins.*ignoreddone`
			}
		}
	}()
	run()
	close(stop)
}
