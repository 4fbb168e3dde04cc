package variants

import (
	"context"
	"time"
)

type Shard interface {
	Compact(ctx context.Context) error
}

func CancelsSharedContextInLoop(ctx context.Context, shards []Shard, report func(error)) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for _, shard := range shards {
		report(shard.Compact(ctx)) // want `an earlier pass has cancelled.*expiredctx`
		cancel()
	}
}

func CancelsSharedContextAndLeaves(ctx context.Context, shards []Shard) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for _, shard := range shards {
		if err := shard.Compact(ctx); err != nil {
			cancel()
			return err
		}
	}
	return nil
}
