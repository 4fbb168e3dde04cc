package hotretry

// A counter inside an endless loop allows only three tries.

import (
	"net"
	"time"
)

func Thrice(addr string) (net.Conn, error) {
	tries := 0
	for {
		conn, err := net.DialTimeout("tcp", addr, time.Second)
		if err == nil {
			return conn, nil
		}
		if tries++; tries >= 3 {
			return nil, err
		}
	}
}
