package strict

import (
	"context"
	"errors"
	"net"
	"time"
)

// The code shows that its author has thought of the case.

func ToleratesCancelledRelease(ctx context.Context, release func(context.Context) error) {
	defer func() {
		if err := release(ctx); err != nil && !errors.Is(err, context.Canceled) { // want `already ended.*expiredctx`
			println(err)
		}
	}()
	<-ctx.Done()
}

func DialsWithOptionalLimit(ctx context.Context, addr string, limit time.Duration) (net.Conn, error) {
	if limit > 0 {
		return net.DialTimeout("tcp", addr, limit)
	}
	return net.Dial("tcp", addr) // want `is not given ctx.*uninterruptible`
}

type Transaction interface {
	Rollback(context.Context) error
	Commit(context.Context) error
}

func RollsBackUnderEndedContext(ctx context.Context, tx Transaction) error {
	defer tx.Rollback(ctx) // want `already ended.*expiredctx`
	if err := ctx.Err(); err != nil {
		return err
	}
	return tx.Commit(ctx)
}

func AwaitSettled(ctx context.Context, settled func() bool) bool {
	done := make(chan bool, 1)
	go func() {
		for ctx.Err() == nil && !settled() {
			time.Sleep(time.Millisecond)
		}
		done <- true
	}()
	select {
	case <-done:
		return true
	case <-ctx.Done():
		return false
	}
}

func PollerLeavesWithTheWait(ctx context.Context, turns chan struct{}, settled func() bool) bool {
	turns <- struct{}{}
	defer func() { <-turns }() // want `given back.*earlyrelease`
	return AwaitSettled(ctx, settled)
}
