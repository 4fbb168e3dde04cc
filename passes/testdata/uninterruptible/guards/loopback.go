package guards

// A dial to this machine is answered or refused at once.

import (
	"context"
	"fmt"
	"net"
)

func DialsLocalhost(ctx context.Context, port string) (net.Conn, error) {
	return net.Dial("tcp", net.JoinHostPort("localhost", port))
}

func DialsLoopback(ctx context.Context, port int) (net.Conn, error) {
	return net.Dial("tcp", fmt.Sprintf("127.0.0.1:%d", port))
}

func DialsLoopback6(ctx context.Context) (net.Conn, error) {
	return net.Dial("tcp6", "[::1]:6060")
}
