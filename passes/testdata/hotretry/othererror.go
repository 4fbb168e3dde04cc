package hotretry

// The only failure that ends the loop has nothing to do with the context.

import (
	"context"
	"errors"
	"os"
	"time"
)

func Enrol(ctx context.Context, register func(context.Context) error) error {
	for {
		err := register(ctx) // want `tries again for ever.*hotretry`
		if err == nil || errors.Is(err, os.ErrPermission) {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func EnrolFixed(ctx context.Context, register func(context.Context) error) error {
	for {
		err := register(ctx)
		if err == nil || errors.Is(err, os.ErrPermission) || ctx.Err() != nil {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
}
