package timeouterr

// A socket deadline is tested against the context's sentinel.

import (
	"context"
	"errors"
	"net"
	"os"
	"time"
)

func Quiet(conn net.Conn, buf []byte) bool {
	conn.SetReadDeadline(time.Now().Add(time.Second))
	_, err := conn.Read(buf)
	return errors.Is(err, context.DeadlineExceeded) // want `connection's deadline.*timeouterr`
}

func QuietFixed(conn net.Conn, buf []byte) bool {
	conn.SetReadDeadline(time.Now().Add(time.Second))
	_, err := conn.Read(buf)
	return errors.Is(err, os.ErrDeadlineExceeded)
}
