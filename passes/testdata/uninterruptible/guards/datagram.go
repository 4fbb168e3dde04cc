package guards

import (
	"context"
	"net"
	"time"
)

func LearnsOwnAddress(ctx context.Context, peer string) (net.Addr, error) {
	conn, err := net.Dial("udp", peer)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return conn.LocalAddr(), ctx.Err()
}

func CapsPauseJustBeforeLoop(ctx context.Context, pause time.Duration, ready func() bool) {
	if pause > time.Second {
		pause = time.Second
	}
	for ctx.Err() == nil && !ready() {
		time.Sleep(pause)
	}
}
