package strict

import (
	"context"
	"errors"
	"net"
	"time"
)

// The code shows that its author has thought of the case.

func ToleratesCancelledRelease(ctx context.Context, release func(context.Context) error) {
	defer func() {
		if err := release(ctx); err != nil && !errors.Is(err, context.Canceled) { // want `already ended.*expiredctx`
			println(err)
		}
	}()
	<-ctx.Done()
}

func DialsWithOptionalLimit(ctx context.Context, addr string, limit time.Duration) (net.Conn, error) {
	if limit > 0 {
		return net.DialTimeout("tcp", addr, limit)
	}
	return net.Dial("tcp", addr) // want `is not given ctx.*uninterruptible`
}