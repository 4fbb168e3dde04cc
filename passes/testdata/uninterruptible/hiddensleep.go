package uninterruptible

// The retry's growing sleep is in a method in another package.

import (
	"context"

	"example.com/shapes/uninterruptible/lib"
)

func Enrol(ctx context.Context, try func(context.Context) error) error {
	var b lib.Backoff
	for try(ctx) != nil {
		if err := ctx.Err(); err != nil {
			return err
		}
		b.Pause() // want `pauses this loop.*uninterruptible`
	}
	return nil
}

func EnrolFixed(ctx context.Context, try func(context.Context) error) error {
	var b lib.Backoff
	for try(ctx) != nil {
		if err := b.PauseContext(ctx); err != nil {
			return err
		}
	}
	return nil
}
