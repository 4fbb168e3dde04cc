package guards

import (
	"context"

	"golang.org/x/sync/errgroup"
)

// A group made from Background ends its context only for a failure, which Wait gives.

func StopsLaunchingOnFailure(shards []string, migrate func(string) error) error {
	g, ctx := errgroup.WithContext(context.Background())
	for _, shard := range shards {
		if ctx.Err() != nil {
			break
		}
		g.Go(func() error { return migrate(shard) })
	}
	return g.Wait()
}

func CountsLaunchesUntilFailure(shards []string, migrate func(string) error) (int, error) {
	g, ctx := errgroup.WithContext(context.Background())
	launched := 0
	for _, shard := range shards {
		if ctx.Err() != nil {
			break
		}
		launched++
		g.Go(func() error { return migrate(shard) })
	}
	if err := g.Wait(); err != nil {
		return launched, err
	}
	return launched, nil
}
