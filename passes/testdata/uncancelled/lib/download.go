package lib

import (
	"context"
	"time"
)

type Download struct {
	ctx  context.Context
	stop context.CancelFunc
}

// Limit gives ctx a timeout, if there is one.
func Limit(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	stop := func() {}
	if timeout > 0 {
		ctx, stop = context.WithTimeout(ctx, timeout)
	}
	return ctx, stop
}

func OpenDownload(ctx context.Context, timeout time.Duration) *Download {
	ctx, stop := Limit(ctx, timeout)
	return &Download{ctx, stop}
}

func (d *Download) Close() { d.stop() }
