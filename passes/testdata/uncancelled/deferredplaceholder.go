package uncancelled

// The defer captures a no-op before the real cancel is assigned.

import (
	"context"
	"time"
)

func Migrate(ctx context.Context, limit time.Duration, apply func(context.Context) error) error {
	cancel := func() {}
	defer cancel()
	if limit > 0 {
		ctx, cancel = context.WithTimeout(ctx, limit)
	}
	return apply(ctx) // want `not cancelled on this path.*uncancelled`
}

func MigrateFixed(ctx context.Context, limit time.Duration, apply func(context.Context) error) error {
	cancel := func() {}
	defer func() { cancel() }()
	if limit > 0 {
		ctx, cancel = context.WithTimeout(ctx, limit) // go vet is wrong: the deferred literal calls it
	}
	return apply(ctx)
}
