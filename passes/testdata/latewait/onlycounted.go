package latewait

// Counting the stall asks nothing of the work, and a timer that does nothing is no warning.

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

type Volume struct{ stalls atomic.Int64 }

func (v *Volume) Check(ctx context.Context, stat func() error) error {
	done := make(chan error, 1)
	go func() { done <- stat() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		v.stalls.Add(1)
		return errors.Join(ctx.Err(), <-done) // want `latewait`
	}
}

func (v *Volume) CheckFixed(ctx context.Context, stat func() error) error {
	done := make(chan error, 1)
	go func() { done <- stat() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		v.stalls.Add(1)
		return ctx.Err()
	}
}

func Quiesce(flush func()) {
	done := make(chan struct{})
	go func() { flush(); close(done) }()
	select {
	case <-done:
	case <-time.After(time.Minute):
		<-done // want `latewait`
	}
}
