package earlycancel

// A closure queued in another package captures a context that is cancelled on return.

import (
	"context"
	"time"

	"example.com/shapes/earlycancel/lib"
)

func Enqueue(ctx context.Context, o *lib.Outbox, send func(context.Context) error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel() // want `handed off.*earlycancel`
	o.Add(func() error { return send(ctx) })
}

func EnqueueFixed(ctx context.Context, o *lib.Outbox, send func(context.Context) error) {
	o.Add(func() error {
		ctx, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		return send(ctx)
	})
}
