package guards

import (
	"context"
	"time"
)

func LeaksFromALoopEnteredSideways(ctx context.Context, warm bool, prepare, try func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	if warm {
		goto attempt
	}
setup:
	if err := prepare(ctx); err != nil {
		return err // want `uncancelled`
	}
attempt:
	if try(ctx) != nil {
		goto setup
	}
	cancel()
	return nil
}

func CancelsEachPassOfALoopEnteredSideways(ctx context.Context, warm bool, try func(context.Context) error) error {
	if warm {
		goto attempt
	}
pause:
	select {
	case <-time.After(time.Second):
	case <-ctx.Done():
		return ctx.Err()
	}
attempt:
	limited, cancel := context.WithTimeout(ctx, time.Minute)
	err := try(limited)
	cancel()
	if err != nil {
		goto pause
	}
	return nil
}
