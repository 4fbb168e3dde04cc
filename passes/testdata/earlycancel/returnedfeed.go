package earlycancel

// The goroutine that fills the returned channel stops with the setup's context.

import (
	"context"
	"time"
)

func followEvents(ctx context.Context, poll func() string) <-chan string {
	out := make(chan string)
	go func() {
		defer close(out)
		for {
			select {
			case out <- poll():
			case <-ctx.Done():
				return
			}
		}
	}()
	return out
}

func Events(ctx context.Context, login func(context.Context) error, poll func() string) (<-chan string, error) {
	setup, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel() // want `channel that is filled.*earlycancel`
	if err := login(setup); err != nil {
		return nil, err
	}
	return followEvents(setup, poll), nil
}

func EventsFixed(ctx context.Context, login func(context.Context) error, poll func() string) (<-chan string, error) {
	setup, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if err := login(setup); err != nil {
		return nil, err
	}
	return followEvents(ctx, poll), nil
}
