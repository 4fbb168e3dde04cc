package abandoned

// The wrapped call has no way to be cancelled.

import (
	"context"
	"os"
)

func Sync(ctx context.Context, f *os.File) error {
	done := make(chan error, 1)
	go func() { done <- f.Sync() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
