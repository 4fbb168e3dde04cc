package expiredctx

// With = in place of :=, each pass derives from the context that the last one cancelled.

import (
	"context"
	"time"
)

func SaveShards(ctx context.Context, shards []func(context.Context) error) (errs []error) {
	var cancel context.CancelFunc
	for _, save := range shards {
		ctx, cancel = context.WithTimeout(ctx, time.Minute) // want `only the first can work.*expiredctx`
		errs = append(errs, save(ctx))
		cancel()
	}
	return errs
}

func SaveShardsFixed(ctx context.Context, shards []func(context.Context) error) (errs []error) {
	for _, save := range shards {
		ctx, cancel := context.WithTimeout(ctx, time.Minute)
		errs = append(errs, save(ctx))
		cancel()
	}
	return errs
}
