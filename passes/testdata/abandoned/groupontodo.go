package abandoned

// The group's context is not one that anybody can cancel.

import (
	"context"

	"golang.org/x/sync/errgroup"
)

func AllHealthy(ctx context.Context, probe func(context.Context) error) error {
	g, gctx := errgroup.WithContext(context.TODO())
	g.Go(func() error { return probe(gctx) }) // want `never ends.*abandoned`
	all := make(chan error, 1)
	go func() { all <- g.Wait() }()
	select {
	case err := <-all:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func AllHealthyFixed(ctx context.Context, probe func(context.Context) error) error {
	g, gctx := errgroup.WithContext(ctx)
	g.Go(func() error { return probe(gctx) })
	all := make(chan error, 1)
	go func() { all <- g.Wait() }()
	select {
	case err := <-all:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
