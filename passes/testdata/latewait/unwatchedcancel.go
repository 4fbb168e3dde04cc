package latewait

// The cancel before the wait is of a context that the work does not have.

import (
	"context"
	"time"
)

func WarmShard(parent context.Context, warm func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	finished := make(chan error, 1)
	go func() { finished <- warm(parent) }()
	select {
	case err := <-finished:
		return err
	case <-ctx.Done():
		cancel()
		<-finished // want `nothing has told the work.*latewait`
		return ctx.Err()
	}
}

func WarmShardFixed(parent context.Context, warm func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	finished := make(chan error, 1)
	go func() { finished <- warm(ctx) }()
	select {
	case err := <-finished:
		return err
	case <-ctx.Done():
		cancel()
		<-finished
		return ctx.Err()
	}
}
