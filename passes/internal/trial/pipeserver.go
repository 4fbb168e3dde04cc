package trial

import (
	"context"
	"net"
	"net/http"
	"sync"
	"testing"
)

// PipeURL is never resolved: the client of Serve can reach only its server.
const PipeURL = "http://pipe.invalid/"

// Serve runs a real HTTP server and client over an in-memory connection,
// because a goroutine that waits on a socket stops synctest's clock.
func Serve(t *testing.T, handler http.HandlerFunc) (*http.Server, *http.Client) {
	near, far := net.Pipe()
	conns := make(chan net.Conn, 1)
	conns <- far
	srv := &http.Server{Handler: handler}
	go srv.Serve(&pipeListener{conns: conns, addr: far.LocalAddr()})
	t.Cleanup(func() {
		srv.Close()
		near.Close()
	})
	dial := func(context.Context, string, string) (net.Conn, error) { return near, nil }
	return srv, &http.Client{Transport: &http.Transport{DialContext: dial}}
}

type pipeListener struct {
	conns chan net.Conn
	addr  net.Addr
	once  sync.Once
}

func (l *pipeListener) Accept() (net.Conn, error) {
	if conn, ok := <-l.conns; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l *pipeListener) Close() error {
	l.once.Do(func() { close(l.conns) })
	return nil
}

func (l *pipeListener) Addr() net.Addr { return l.addr }
