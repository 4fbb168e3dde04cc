package overruns

// The loop is over soon after its context ends, or nobody waits until it is.

import (
	"context"
	"errors"
	"log/slog"
	"time"
)

func ChecksAfterFourSeconds(ctx context.Context, ready func() bool) {
	for ctx.Err() == nil && !ready() {
		time.Sleep(4 * time.Second) // want `pauses this loop.*uninterruptible`
	}
}

func NextWaitSeesTheEnd(ctx context.Context, jobs <-chan string, run func(string) error) {
	for {
		select {
		case <-ctx.Done():
			return
		case job := <-jobs:
			if run(job) != nil {
				time.Sleep(2 * time.Second) // want `pauses this loop.*uninterruptible`
			}
		}
	}
}

func NextCallFails(ctx context.Context, finished func(context.Context) (bool, error)) error {
	for {
		if ok, err := finished(ctx); ok || err != nil {
			return err
		}
		time.Sleep(2 * time.Second) // want `pauses this loop.*uninterruptible`
	}
}

var ErrBusy = errors.New("busy")

func RetriesOnlySomeErrors(ctx context.Context, lock func(context.Context) error) error {
	for {
		if err := lock(ctx); !errors.Is(err, ErrBusy) {
			return err
		}
		time.Sleep(2 * time.Second) // want `pauses this loop.*uninterruptible`
	}
}

func AllPausesAreShortTogether(ctx context.Context, ping func(context.Context) error) (err error) {
	for range 3 {
		if err = ping(ctx); err == nil {
			break
		}
		time.Sleep(time.Second) // want `pauses this loop.*uninterruptible`
	}
	return err
}

func SleepsUntilTheNextBeat(ctx context.Context, period time.Duration, beat func()) {
	for ctx.Err() == nil {
		next := time.Now().Add(period)
		beat()
		time.Sleep(time.Until(next)) // want `pauses this loop.*uninterruptible`
	}
}

func NobodyWaits(ctx context.Context, flush func()) {
	go func() {
		for ctx.Err() == nil {
			flush()
			time.Sleep(30 * time.Second) // want `pauses this loop.*uninterruptible`
		}
	}()
}

func NobodyWaitsForAnyInterval(ctx context.Context, interval time.Duration, flush func()) {
	go func() {
		for ctx.Err() == nil {
			flush()
			time.Sleep(interval) // want `pauses this loop.*uninterruptible`
		}
	}()
}

func SendsOnlySamples(ctx context.Context, samples chan<- int, measure func() int) {
	go func() {
		for ctx.Err() == nil {
			samples <- measure()
			time.Sleep(30 * time.Second) // want `pauses this loop.*uninterruptible`
		}
	}()
}

func keepFlushing(ctx context.Context, flush func()) {
	for ctx.Err() == nil {
		flush()
		time.Sleep(30 * time.Second) // want `pauses this loop.*uninterruptible`
	}
}

func EveryCallIsAGoroutine(ctx context.Context, logs, metrics func()) {
	go keepFlushing(ctx, logs)
	go keepFlushing(ctx, metrics)
}

func SlowPollerIsLeftBehind(ctx context.Context, up func() bool) error {
	done := make(chan struct{})
	go func() {
		defer close(done)
		for ctx.Err() == nil && !up() {
			time.Sleep(time.Minute) // want `pauses this loop.*uninterruptible`
		}
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	return ctx.Err()
}

// A function that only logs with its context may be cleanup, which has to finish.
func ContextIsOnlyLogged(ctx context.Context, unmount func() bool) {
	for range 10 {
		if unmount() {
			return
		}
		slog.InfoContext(ctx, "still mounted")
		time.Sleep(10 * time.Second) // want `pauses this loop.*uninterruptible`
	}
}

type Monitor struct{ Events chan string }

// A send on its owner's channel is news, and no answer that a caller waits for.
func (m *Monitor) ReportsToItsOwner(ctx context.Context, up func() bool) {
	go func() {
		for ctx.Err() == nil && !up() {
			time.Sleep(30 * time.Second) // want `pauses this loop.*uninterruptible`
		}
		m.Events <- "checked"
	}()
}
