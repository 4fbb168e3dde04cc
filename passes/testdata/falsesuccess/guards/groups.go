package guards

// Another part of the function reports the expiry, or there is nothing to report.

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"
)

func ATaskFailsForTheSameReason(ctx context.Context, watch func(context.Context) error, jobs []func() error) error {
	var g errgroup.Group
	g.Go(func() error { return watch(ctx) })
	for _, job := range jobs {
		if ctx.Err() != nil {
			break
		}
		g.Go(job)
	}
	return g.Wait()
}

func TimerAndResultMeanTheSame(ctx context.Context, wake <-chan struct{}) error {
	select {
	case <-wake:
	case <-time.After(time.Second):
	}
	return ctx.Err()
}

func EndlessFeed(ctx context.Context, next func() int, use func(int)) error {
	feed := make(chan int)
	go func() {
		defer close(feed)
		for {
			select {
			case feed <- next():
			case <-ctx.Done():
				return
			}
		}
	}()
	for v := range feed {
		use(v)
	}
	return nil
}
