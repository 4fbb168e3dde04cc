// Package budget wraps context, so that findings in its importers need its facts.
package budget

import (
	"context"
	"time"
)

func Limit(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, time.Second)
}

// Waive has nothing to release, which its signature does not tell.
func Waive(ctx context.Context) (context.Context, context.CancelFunc) {
	return ctx, func() {}
}

func Probe(ctx context.Context) error {
	limited, _ := Limit(ctx) // want uncancelled
	return limited.Err()
}
