package strict

// The join follows a cancel, so it lasts only as long as the work takes to notice.

import (
	"context"
	"time"
)

func RunFor(ctx context.Context, limit time.Duration, work func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan struct{})
	go func() {
		defer close(done)
		work(ctx)
	}()
	select {
	case <-done:
	case <-time.After(limit):
		cancel()
		<-done // want `latewait`
	}
}
