package timeouterr

// A custom cause is compared with DeadlineExceeded.

import (
	"context"
	"errors"
	"time"
)

func Overran(ctx context.Context, work func(context.Context)) bool {
	ctx, cancel := context.WithTimeoutCause(ctx, time.Second, errors.New("over budget"))
	defer cancel()
	work(ctx)
	return context.Cause(ctx) == context.DeadlineExceeded // want `the cause.*timeouterr`
}

func OverranFixed(ctx context.Context, work func(context.Context)) bool {
	ctx, cancel := context.WithTimeoutCause(ctx, time.Second, errors.New("over budget"))
	defer cancel()
	work(ctx)
	return ctx.Err() == context.DeadlineExceeded
}
