package lib

import (
	"context"
	"time"
)

// A Backoff pauses between tries, by a function that tests replace.
type Backoff struct {
	Sleep func(time.Duration)
	Probe func(time.Duration) error
}

func (b *Backoff) Pause(ctx context.Context, d time.Duration) error {
	rested := make(chan struct{})
	go func() {
		b.Sleep(d)
		close(rested)
	}()
	select {
	case <-rested:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (b *Backoff) Check(ctx context.Context, d time.Duration) error {
	result := make(chan error, 1)
	go func() { result <- b.Probe(d) }()
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
