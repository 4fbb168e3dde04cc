// Package budget wraps context, so that findings in its importers need its facts.
package budget

import (
	"context"
	"time"
)

func Limit(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, time.Second)
}

func Probe(ctx context.Context) error {
	ctx, _ = context.WithTimeout(ctx, time.Second) // want uncancelled
	return ctx.Err()
}
