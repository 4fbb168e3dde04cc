package guards

// The work is told to stop, or the waiter has not really left.

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"time"
)

func GraceAfterCancel(parent context.Context, job func(context.Context) error) error {
	ctx, cancel := context.WithCancel(context.WithoutCancel(parent))
	done := make(chan error, 1)
	go func() { done <- job(ctx) }()
	<-parent.Done()
	cancel()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		return errors.New("still running")
	}
}

func TimerStaggersASecondAttempt(ctx context.Context, try func(context.Context) error) error {
	done := make(chan error, 2)
	go func() { done <- try(ctx) }()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
	}
	go func() { done <- try(ctx) }()
	return <-done
}

func ContextOnlyGuardsTheSend(ctx context.Context, read func() string) (string, error) {
	lines := make(chan string)
	go func() {
		select {
		case lines <- read():
		case <-ctx.Done():
		}
	}()
	select {
	case line := <-lines:
		return line, nil
	case <-time.After(time.Second):
		return "", errors.New("no input")
	}
}

func ToldByAFlag(ctx context.Context, step func() bool) error {
	var stop atomic.Bool
	defer stop.Store(true)
	done := make(chan struct{})
	go func() {
		defer close(done)
		for !stop.Load() && step() {
			time.Sleep(time.Millisecond)
		}
	}()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func ToldThroughItsReceiver(ctx context.Context, srv *http.Server) error {
	done := make(chan error, 1)
	go func() { done <- srv.Shutdown(context.Background()) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return srv.Close()
	}
}

func LimitedRequestPassedOn(r *http.Request, serve func(*http.Request) error) error {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- serve(r.WithContext(ctx)) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
