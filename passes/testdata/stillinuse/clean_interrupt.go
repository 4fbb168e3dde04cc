package stillinuse

// The connection is closed in order to interrupt the write.

import (
	"context"
	"net"
)

func Transmit(ctx context.Context, conn net.Conn, msg []byte) error {
	done := make(chan error, 1)
	go func() { _, err := conn.Write(msg); done <- err }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		conn.Close()
		<-done
		return ctx.Err()
	}
}
