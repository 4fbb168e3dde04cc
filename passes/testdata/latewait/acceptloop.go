package latewait

// Cancelling does not end the Accept that the joined goroutine is in.

import (
	"context"
	"net"
)

func Pair(ctx context.Context, ln net.Listener, adopt func(net.Conn)) error {
	done := make(chan error, 1)
	go func() {
		c, err := ln.Accept()
		if err == nil {
			go adopt(c)
		}
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		<-done // want `peer.*latewait`
		return ctx.Err()
	}
}

func PairFixed(ctx context.Context, ln net.Listener, adopt func(net.Conn)) error {
	done := make(chan error, 1)
	go func() {
		c, err := ln.Accept()
		if err == nil {
			go adopt(c)
		}
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		ln.Close()
		<-done
		return ctx.Err()
	}
}
