package stucksend

// Two sends share a buffer of one, but only one of them runs.

import (
	"context"
	"fmt"
)

func Verify(ctx context.Context, check func(context.Context) error) error {
	out := make(chan error, 1)
	go func() {
		if err := check(ctx); err != nil {
			out <- fmt.Errorf("verify: %w", err)
			return
		}
		out <- nil
	}()
	select {
	case err := <-out:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
