package orders

import (
	"context"
	"time"
)

func Refund(ctx context.Context) error {
	ctx, _ = context.WithTimeout(ctx, time.Second) //nolint:cancellint // the process is about to exit
	return ctx.Err()
}

//nolint:cancellint // the process is about to exit
func Return(ctx context.Context) error {
	ctx, _ = context.WithTimeout(ctx, time.Second)
	return ctx.Err()
}

func Ship(ctx context.Context) error {
	ctx, _ = context.WithTimeout(ctx, time.Second) // Cancellint:Ignore Uncancelled the process is about to exit
	return ctx.Err()
}

func Archive(ctx context.Context) error {
	//cancellint:ignore uncancelled the process is about to exit
	ctx, _ = context.WithTimeout(ctx, time.Second)
	return ctx.Err()
}

//cancellint:ignore latewait,uncancelled the process is about to exit
func Purge(ctx context.Context) error {
	ctx, _ = context.WithTimeout(ctx, time.Second)
	return ctx.Err()
}
