package timeouterr

// A wrapped deadline error is compared with ==.

import (
	"context"
	"errors"
	"fmt"
)

func await(ctx context.Context, ready <-chan struct{}) error {
	select {
	case <-ready:
		return nil
	case <-ctx.Done():
		return fmt.Errorf("await: %w", ctx.Err())
	}
}

func TimedOut(ctx context.Context, ready <-chan struct{}) bool {
	return await(ctx, ready) == context.DeadlineExceeded // want `wrapped.*timeouterr`
}

func TimedOutFixed(ctx context.Context, ready <-chan struct{}) bool {
	return errors.Is(await(ctx, ready), context.DeadlineExceeded)
}
