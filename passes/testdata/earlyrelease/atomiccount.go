package earlyrelease

// A count of running work is lowered by a waiter that can time out.

import (
	"context"
	"errors"
	"sync/atomic"
)

type Sandbox struct {
	Max     int64
	running atomic.Int64
}

func (s *Sandbox) Eval(ctx context.Context, eval func(context.Context) error) error {
	if s.running.Add(1) > s.Max {
		s.running.Add(-1)
		return errors.New("sandbox full")
	}
	defer s.running.Add(-1) // want `given back when.*earlyrelease`
	done := make(chan error, 1)
	go func() { done <- eval(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

type SandboxFixed struct {
	Max     int64
	running atomic.Int64
}

func (s *SandboxFixed) Eval(ctx context.Context, eval func(context.Context) error) error {
	if s.running.Add(1) > s.Max {
		s.running.Add(-1)
		return errors.New("sandbox full")
	}
	done := make(chan error, 1)
	go func() { defer s.running.Add(-1); done <- eval(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
