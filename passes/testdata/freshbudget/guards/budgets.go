package guards

// The timeout is meant to start again, or to be independent of the caller.

import (
	"context"
	"errors"
	"time"
)

func IdleTimerBesideATicker(in <-chan int, ticks *time.Ticker, use func(int), beat func()) {
	idle := time.NewTimer(time.Minute)
	for {
		select {
		case v := <-in:
			use(v)
			idle.Reset(time.Minute)
		case <-ticks.C:
			beat()
		case <-idle.C:
			return
		}
	}
}

func FromAFixedDeadline(deadline time.Time, ticks *time.Ticker, ready func() bool) bool {
	for !ready() {
		select {
		case <-ticks.C:
		case <-time.After(time.Until(deadline)):
			return false
		}
	}
	return true
}

func AfterWorkThatMayHaveExpired(ctx context.Context, job, record func(context.Context) error) error {
	err := job(ctx)
	last, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return errors.Join(err, record(last))
}

func LinkedByHand(ctx context.Context, job func(context.Context) error) error {
	own, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	return job(own)
}

func ClockStartsFirst(ctx context.Context, slots chan struct{}, limit time.Duration, job func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	select {
	case slots <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-slots }()
	return job(ctx)
}
