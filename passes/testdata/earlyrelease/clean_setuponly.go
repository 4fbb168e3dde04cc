package earlyrelease

// The permit bounds dialling, not the sessions that follow.

import (
	"context"
	"net"

	"golang.org/x/sync/semaphore"
)

func Attach(ctx context.Context, dials *semaphore.Weighted, addr string, serve func(net.Conn)) error {
	if err := dials.Acquire(ctx, 1); err != nil {
		return err
	}
	defer dials.Release(1)
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return err
	}
	go serve(conn)
	return nil
}
