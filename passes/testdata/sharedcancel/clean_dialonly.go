package sharedcancel

// The caller's context governs only the dial of a cached connection.

import (
	"context"
	"net"
	"sync"
)

type Uplink struct {
	mu   sync.Mutex
	conn net.Conn
}

func (u *Uplink) Conn(ctx context.Context, addr string) (net.Conn, error) {
	u.mu.Lock() // want `is held across.*uninterruptible`
	defer u.mu.Unlock()
	if u.conn == nil {
		conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
		if err != nil {
			return nil, err
		}
		u.conn = conn
	}
	return u.conn, nil
}
