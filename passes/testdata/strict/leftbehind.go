package strict

// The waiter may want the work to go on without it.

import (
	"context"
	"errors"
	"log"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
)

func AwaitsOnlyTheStart(ctx context.Context, serve func(context.Context) error) error {
	ready := make(chan struct{})
	go func() {
		close(ready)
		for {
			select {
			case <-ctx.Done(): // want `no such limit.*abandoned`
				return
			case <-time.After(time.Minute):
				log.Print("alive")
			}
		}
	}()
	select {
	case <-ready:
		return nil
	case <-time.After(time.Second):
		return errors.New("slow to start")
	}
}

func SaysNothingOfTheTimeout(ctx context.Context, flush func(context.Context) error) {
	done := make(chan error, 1)
	go func() { done <- flush(ctx) }() // want `no such limit.*abandoned`
	select {
	case <-done:
	case <-time.After(time.Second):
		log.Print("still flushing")
	}
}

func readOrClose(ctx context.Context, conn net.Conn, handle func() error) error {
	done := make(chan error, 1)
	go func() { done <- handle() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		conn.Close()
		return ctx.Err()
	}
}

func CalleeInterruptsTheWork(ctx context.Context, sem *semaphore.Weighted, conn net.Conn, handle func() error) error {
	if !sem.TryAcquire(1) {
		return nil
	}
	defer sem.Release(1) // want `while the work still runs.*earlyrelease`
	return readOrClose(ctx, conn, handle)
}

func SparesOrderlyStop(ctx context.Context, server *http.Server) error {
	failed := make(chan error)
	go func() {
		if err := server.ListenAndServe(); err != http.ErrServerClosed {
			failed <- err // want `its receiver has left.*stucksend`
		}
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		return server.Close()
	}
}

var Program context.Context

func LeavesWithTheProgram(work func() error) error {
	done := make(chan error)
	go func() { done <- work() }() // want `its receiver has left.*stucksend`
	select {
	case err := <-done:
		return err
	case <-Program.Done():
		return Program.Err()
	}
}
