package variants

import (
	"context"
	"time"
)

func ContextForEachPass(parent context.Context, ticks *time.Ticker, ready func() bool) error {
	for !ready() {
		ctx, cancel := context.WithTimeout(parent, time.Minute) // want `every tick.*freshbudget`
		select {
		case <-ticks.C:
			cancel()
		case <-ctx.Done():
			cancel()
			return ctx.Err()
		}
	}
	return nil
}

func SlotBeforeTheClock(slots chan struct{}, limit time.Duration, job func(context.Context) error) error {
	slots <- struct{}{} // want `wait for a turn.*freshbudget`
	defer func() { <-slots }()
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	return job(ctx)
}
