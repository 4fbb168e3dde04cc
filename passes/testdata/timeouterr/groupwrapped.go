package timeouterr

// Wait returns what a task of the group has wrapped.

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"
)

func relay(ctx context.Context, in <-chan string, emit func(string)) error {
	for {
		select {
		case line := <-in:
			emit(line)
		case <-ctx.Done():
			return fmt.Errorf("relay: %w", ctx.Err())
		}
	}
}

func StoppedInOrder(ctx context.Context, in <-chan string, emit func(string)) bool {
	g, ctx := errgroup.WithContext(ctx)
	g.Go(func() error { return relay(ctx, in, emit) })
	return g.Wait() == context.Canceled // want `wrapped.*timeouterr`
}

func StoppedInOrderFixed(ctx context.Context, in <-chan string, emit func(string)) bool {
	g, ctx := errgroup.WithContext(ctx)
	g.Go(func() error { return relay(ctx, in, emit) })
	return errors.Is(g.Wait(), context.Canceled)
}
