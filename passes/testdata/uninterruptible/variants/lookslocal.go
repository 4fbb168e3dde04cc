package variants

import (
	"context"
	"net"
)

// The name only begins like a local one.
func DialsHostNamedLikeSocket(ctx context.Context) (net.Conn, error) {
	return net.Dial("tcp", "unixtime.example.com:37") // want `not given ctx.*uninterruptible`
}

func DialsDatagramSocket(ctx context.Context, path string) (net.Conn, error) {
	return net.Dial("unixgram", path)
}
