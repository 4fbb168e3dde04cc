package uncancelled

// An optional timeout is cancelled under the condition that created it.

import (
	"context"
	"time"
)

func Compact(ctx context.Context, limit time.Duration, run func(context.Context) error) error {
	var cancel context.CancelFunc
	if limit > 0 {
		ctx, cancel = context.WithTimeout(ctx, limit) // go vet is wrong: it is called whenever it is made
	}
	err := run(ctx)
	if limit > 0 {
		cancel()
	}
	return err
}
