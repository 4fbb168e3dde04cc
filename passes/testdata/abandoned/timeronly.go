package abandoned

// A timer ends the wait, and the work keeps the caller's live context.

import (
	"context"
	"errors"
	"net"
	"time"
)

func Resolve(ctx context.Context, host string) error {
	done := make(chan error, 1)
	go lookUp(ctx, host, done) // want `no such limit.*abandoned`
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		return errors.New("resolver is slow")
	}
}

func ResolveFixed(ctx context.Context, host string) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan error, 1)
	go lookUp(ctx, host, done)
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		return errors.New("resolver is slow")
	}
}

func lookUp(ctx context.Context, host string, done chan<- error) {
	_, err := net.DefaultResolver.LookupHost(ctx, host)
	done <- err
}
