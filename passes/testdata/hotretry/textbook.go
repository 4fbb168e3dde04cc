package hotretry

// A failed dial is retried at once, for ever.

import (
	"net"
	"time"
)

func Connect(addr string) net.Conn {
	for {
		conn, err := net.Dial("tcp", addr) // want `tried again at once.*hotretry`
		if err != nil {
			continue
		}
		return conn
	}
}

func ConnectFixed(addr string) net.Conn {
	for {
		conn, err := net.Dial("tcp", addr)
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		return conn
	}
}
