package guards

// The work only takes a logger out of the outer context.

import (
	"context"
	"log/slog"
	"time"
)

var loggerOf = func(context.Context) *slog.Logger { return slog.Default() }

func LogsThroughAVariable(parent context.Context, work func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	done := make(chan error, 1)
	go func() {
		loggerOf(parent).Info("starting")
		done <- work(ctx)
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
