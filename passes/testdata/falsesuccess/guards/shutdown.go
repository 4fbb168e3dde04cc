package guards

import (
	"context"
	"errors"
)

// The batch is a step of a loop for which cancellation is the usual end.
func BatchInARunLoop(ctx context.Context, batches <-chan []string, handle func(string)) error {
	for {
		batch, ok := <-batches
		if !ok || ctx.Err() != nil {
			return nil
		}
		for _, item := range batch {
			if ctx.Err() != nil {
				return nil
			}
			handle(item)
		}
	}
}

// With no other way to return nil, nil can only mean that it was stopped.
func NilOnlyMeansStopped(ctx context.Context, serve func()) error {
	for range 5 {
		if ctx.Err() != nil {
			return nil
		}
		serve()
	}
	return errors.New("crashed five times")
}
