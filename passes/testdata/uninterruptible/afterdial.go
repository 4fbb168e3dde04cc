package uninterruptible

// The context covers the dial, and not what is done with the connection.

import (
	"context"
	"crypto/tls"
	"io"
	"net"
)

func Secure(ctx context.Context, d *net.Dialer, addr string, config *tls.Config) (net.Conn, error) {
	raw, err := d.DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	conn := tls.Client(raw, config)
	return conn, conn.Handshake() // want `not given ctx.*uninterruptible`
}

func SecureFixed(ctx context.Context, d *net.Dialer, addr string, config *tls.Config) (net.Conn, error) {
	raw, err := d.DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	conn := tls.Client(raw, config)
	return conn, conn.HandshakeContext(ctx)
}

func Banner(ctx context.Context, d *net.Dialer, addr string) ([]byte, error) {
	conn, err := d.DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return io.ReadAll(conn) // want `not given ctx.*uninterruptible`
}

func BannerFixed(ctx context.Context, d *net.Dialer, addr string) ([]byte, error) {
	conn, err := d.DialContext(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	return io.ReadAll(conn)
}
