package hotretry

// The back-off starts at zero, so doubling it never makes a pause.

import (
	"net"
	"time"
)

func Redial(addr string) net.Conn {
	var delay time.Duration
	for {
		if conn, err := net.DialTimeout("tcp", addr, time.Second); err == nil { // want `tried again at once.*hotretry`
			return conn
		}
		time.Sleep(delay)
		delay *= 2
	}
}

func RedialFixed(addr string) net.Conn {
	delay := 50 * time.Millisecond
	for {
		if conn, err := net.DialTimeout("tcp", addr, time.Second); err == nil {
			return conn
		}
		time.Sleep(delay)
		delay = min(2*delay, time.Minute)
	}
}
