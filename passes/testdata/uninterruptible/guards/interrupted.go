package guards

import (
	"context"
	"io"
	"net"
	"time"
)

// Another task closes the connection when the context ends.
func ClosedOnCancellation(ctx context.Context, d *net.Dialer) ([]byte, error) {
	conn, err := d.DialContext(ctx, "tcp", "clock:13")
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	return io.ReadAll(conn)
}

func HalfOfAShortPause(ctx context.Context, try func(context.Context) error) (err error) {
	for i := 0; i < 5 && ctx.Err() == nil; i++ {
		if err = try(ctx); err == nil {
			break
		}
		time.Sleep(time.Duration(i) * 200 * time.Millisecond / 2)
	}
	return err
}
