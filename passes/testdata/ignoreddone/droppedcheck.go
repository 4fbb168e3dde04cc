package ignoreddone

// A helper only looks at the context, and its answer is thrown away.

import (
	"context"
	"os"
)

func wasInterrupted(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	default:
		return nil
	}
}

func SwitchRelease(ctx context.Context, unpack func() error) error {
	if err := unpack(); err != nil {
		return err
	}
	wasInterrupted(ctx) // want `is thrown away.*ignoreddone`
	return os.Rename("staging", "current")
}

func SwitchReleaseFixed(ctx context.Context, unpack func() error) error {
	if err := unpack(); err != nil {
		return err
	}
	if err := wasInterrupted(ctx); err != nil {
		return err
	}
	return os.Rename("staging", "current")
}
