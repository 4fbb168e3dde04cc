package timeouterr

// The deadline is set, and the read made, in a small wrapper.

import (
	"context"
	"errors"
	"net"
	"os"
	"time"
)

func readWithin(conn net.Conn, buf []byte, limit time.Duration) error {
	conn.SetReadDeadline(time.Now().Add(limit))
	_, err := conn.Read(buf)
	return err
}

func IsQuiet(conn net.Conn, buf []byte) bool {
	return errors.Is(readWithin(conn, buf, time.Second), context.DeadlineExceeded) // want `timeouterr`
}

func IsQuietFixed(conn net.Conn, buf []byte) bool {
	return errors.Is(readWithin(conn, buf, time.Second), os.ErrDeadlineExceeded)
}
