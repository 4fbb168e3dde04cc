package guards

import (
	"context"
	"errors"
	"sync"
	"time"
)

func ClosesBeforeGrace(limit time.Duration, step func(context.Context)) error {
	stop, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for {
			select {
			case <-stop:
				return
			default:
				step(context.Background())
			}
		}
	}()
	time.Sleep(limit)
	close(stop)
	select {
	case <-done:
		return nil
	case <-time.After(time.Second):
		return errors.New("slow to stop")
	}
}

// The timer is a period of grace after the context that the work watches has ended.
func GraceInSecondSelect(ctx context.Context, work func(context.Context) error) error {
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
	}
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		return errors.New("slow to stop")
	}
}

func CallsGivenCancel(ctx context.Context, cancel context.CancelFunc, work func(context.Context) error) error {
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		cancel()
		return errors.New("slow")
	}
}

func traceID(ctx context.Context) string { return describe(ctx) }

var describe func(context.Context) string

func OnlyGetsValue(ctx context.Context, work func(string) error) error {
	done := make(chan error, 1)
	go func() { done <- work(traceID(ctx)) }()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		return errors.New("slow")
	}
}

func WarmsOnceForAll(ctx context.Context, once *sync.Once, warm func(context.Context) error) error {
	done := make(chan struct{})
	go func() { defer close(done); once.Do(func() { warm(context.Background()) }) }()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

type Subscriber struct{ stop context.CancelFunc }

func (s *Subscriber) subscribe(open func(context.Context) error) error {
	ctx, stop := context.WithCancel(context.Background())
	s.stop = stop
	return open(ctx)
}

func (s *Subscriber) Close() { s.stop() }

func (s *Subscriber) StartsWhatLasts(ctx context.Context, open func(context.Context) error) error {
	done := make(chan error, 1)
	go func() { done <- s.subscribe(open) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func AwaitsOwnOrSharedFlight(ctx context.Context, shared chan error, load func(context.Context) error) error {
	done := shared
	if done == nil {
		done = make(chan error, 1)
	}
	go func() { done <- load(context.Background()) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func AnotherTaskClosesStop(limit <-chan time.Time, step func() bool) error {
	stop, done := make(chan struct{}), make(chan struct{})
	go func() { <-limit; close(stop) }()
	go func() {
		defer close(done)
		for step() {
			select {
			case <-stop:
				return
			default:
			}
		}
	}()
	select {
	case <-done:
		return nil
	case <-time.After(time.Second):
		return errors.New("slow")
	}
}

func CleanupIsDeferred(ctx context.Context, work func() error, unlock func(context.Context) error) error {
	done := make(chan error, 1)
	go func() { defer unlock(context.Background()); done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func ClosesWhatTheWorkWasGiven(ctx context.Context, work func(context.Context, <-chan struct{}) error) error {
	stop, done := make(chan struct{}), make(chan error, 1)
	go func() { done <- work(context.Background(), stop) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		close(stop)
		return ctx.Err()
	}
}
