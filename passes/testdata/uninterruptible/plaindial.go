package uninterruptible

// A function checks its context and then dials without it.

import (
	"context"
	"net"
)

func Open(ctx context.Context, addr string) (net.Conn, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return net.Dial("tcp", addr) // want `peer.*uninterruptible`
}

func OpenFixed(ctx context.Context, addr string) (net.Conn, error) {
	var d net.Dialer
	return d.DialContext(ctx, "tcp", addr)
}
