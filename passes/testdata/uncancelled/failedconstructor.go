package uncancelled

// A constructor drops the half-built owner of a cancel function.

import (
	"context"
	"net"
)

type Link struct {
	net.Conn
	cancel context.CancelFunc
}

func Connect(ctx context.Context, addr string) (*Link, error) {
	l := new(Link)
	ctx, l.cancel = context.WithCancel(ctx)
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, err // want `not cancelled on this path.*uncancelled`
	}
	l.Conn = conn
	return l, nil
}

func (l *Link) Close() error { l.cancel(); return l.Conn.Close() }

type LinkFixed struct {
	net.Conn
	cancel context.CancelFunc
}

func ConnectFixed(ctx context.Context, addr string) (*LinkFixed, error) {
	l := new(LinkFixed)
	ctx, l.cancel = context.WithCancel(ctx)
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		l.cancel()
		return nil, err
	}
	l.Conn = conn
	return l, nil
}

func (l *LinkFixed) Close() error { l.cancel(); return l.Conn.Close() }
