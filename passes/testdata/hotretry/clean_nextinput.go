package hotretry

// Each attempt goes to another address, so nothing is repeated.

import (
	"context"
	"errors"
	"net"
)

func First(ctx context.Context, addrs []string) (net.Conn, error) {
	var d net.Dialer
	for len(addrs) > 0 {
		conn, err := d.DialContext(ctx, "tcp", addrs[0])
		if err == nil {
			return conn, nil
		}
		addrs = addrs[1:]
	}
	return nil, errors.Join(errors.New("no address answered"), ctx.Err())
}
