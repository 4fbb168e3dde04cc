package timeouterr

// A classifying helper switches on the wrapped error of a dial.

import (
	"context"
	"errors"
	"log"
	"net"
)

func gaveUp(err error) bool {
	switch err {
	case context.Canceled, context.DeadlineExceeded: // want `wrapped.*timeouterr`
		return true
	}
	return false
}

func Reach(ctx context.Context, addr string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil && !gaveUp(err) {
		log.Print("host is down: ", addr)
	}
	return conn, err
}

func gaveUpFixed(err error) bool {
	var ne net.Error
	return errors.Is(err, context.Canceled) || errors.As(err, &ne) && ne.Timeout()
}

func ReachFixed(ctx context.Context, addr string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil && !gaveUpFixed(err) {
		log.Print("host is down: ", addr)
	}
	return conn, err
}
