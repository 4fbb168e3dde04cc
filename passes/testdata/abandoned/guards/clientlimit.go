package guards

// The wait takes its limit from the client that does the work.

import (
	"context"
	"errors"
	"net"
	"time"
)

type Prober struct {
	dialer   *net.Dialer
	patience time.Duration
}

func (p *Prober) SameLimit(ctx context.Context, addr string) error {
	failed := make(chan error, 1)
	go func() {
		_, err := p.dialer.DialContext(ctx, "tcp", addr)
		failed <- err
	}()
	select {
	case err := <-failed:
		return err
	case <-time.After(p.dialer.Timeout):
		return errors.New("no answer")
	}
}

func (p *Prober) OtherLimit(ctx context.Context, addr string) error {
	failed := make(chan error, 1)
	go func() {
		_, err := p.dialer.DialContext(ctx, "tcp", addr) // want `which has no such limit.*abandoned`
		failed <- err
	}()
	select {
	case err := <-failed:
		return err
	case <-time.After(p.patience):
		return errors.New("no answer")
	}
}
