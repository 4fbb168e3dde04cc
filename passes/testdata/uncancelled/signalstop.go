package uncancelled

// The stop function of NotifyContext is missed when set-up fails.

import (
	"context"
	"os"
	"os/signal"
)

func Console(setup, run func(context.Context) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	if err := setup(ctx); err != nil {
		return err // want `capturing signals.*uncancelled`
	}
	defer stop()
	return run(ctx)
}

func ConsoleFixed(setup, run func(context.Context) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := setup(ctx); err != nil {
		return err
	}
	return run(ctx)
}
