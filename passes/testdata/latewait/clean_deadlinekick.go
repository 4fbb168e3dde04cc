package latewait

// A small helper interrupts the read before the join.

import (
	"context"
	"io"
	"net"
	"time"
)

func ReadFrame(ctx context.Context, conn net.Conn, frame []byte) error {
	read := make(chan error, 1)
	go func() {
		_, err := io.ReadFull(conn, frame)
		read <- err
	}()
	select {
	case err := <-read:
		return err
	case <-ctx.Done():
		interruptRead(conn)
		<-read
		return ctx.Err()
	}
}

func interruptRead(conn net.Conn) { conn.SetReadDeadline(time.Unix(1, 0)) }
