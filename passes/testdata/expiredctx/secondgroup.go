package expiredctx

// A second errgroup is derived from the first one's context after Wait.

import (
	"context"

	"golang.org/x/sync/errgroup"
)

func Phases(ctx context.Context, build, ship func(context.Context) error) error {
	first, ctx := errgroup.WithContext(ctx)
	first.Go(func() error { return build(ctx) })
	if err := first.Wait(); err != nil {
		return err
	}
	second, next := errgroup.WithContext(ctx)
	second.Go(func() error { return ship(next) }) // want `already ended.*expiredctx`
	return second.Wait()
}

func PhasesFixed(ctx context.Context, build, ship func(context.Context) error) error {
	first, during := errgroup.WithContext(ctx)
	first.Go(func() error { return build(during) })
	if err := first.Wait(); err != nil {
		return err
	}
	second, next := errgroup.WithContext(ctx)
	second.Go(func() error { return ship(next) })
	return second.Wait()
}
