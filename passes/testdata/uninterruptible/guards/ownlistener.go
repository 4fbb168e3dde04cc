package guards

// A listener of the program's own accepts at once.

import (
	"context"
	"net"
)

func WakesOwnListener(ctx context.Context, listener net.Listener, greet func(context.Context, net.Conn) error) error {
	conn, err := net.Dial("tcp", listener.Addr().String())
	if err != nil {
		return err
	}
	defer conn.Close()
	return greet(ctx, conn)
}
