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
	listener, near := Listen(t)
	srv := &http.Server{Handler: handler}
	go srv.Serve(listener)
	t.Cleanup(func() { srv.Close() })
	dial := func(context.Context, string, string) (net.Conn, error) { return near, nil }
	return srv, &http.Client{Transport: &http.Transport{DialContext: dial}}
}

// Listen returns a listener that has one connection, in memory, and the client's end of that.
func Listen(t *testing.T) (net.Listener, net.Conn) {
	near, far := net.Pipe()
	listener := &pipeListener{conns: make(chan net.Conn, 1), addr: far.LocalAddr()}
	listener.conns <- far
	t.Cleanup(func() {
		listener.Close()
		near.Close()
	})
	return listener, near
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
