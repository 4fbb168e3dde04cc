package guards

import (
	"context"
	"net"
	"time"
)

// A deadline on the connection ends the write.
func WriteDeadlineIsARequest(ctx context.Context, conn net.Conn, send func(net.Conn) error) error {
	done := make(chan error, 1)
	go func() { done <- send(conn) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		conn.SetWriteDeadline(time.Now())
		return <-done
	}
}

type Upload interface {
	Send() error
	Abort(error)
}

// Abort only seems to report the error: it is a method of what the work uses.
func AbortIsARequest(ctx context.Context, u Upload) error {
	done := make(chan error, 1)
	go func() { done <- u.Send() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		u.Abort(ctx.Err())
		return <-done
	}
}
