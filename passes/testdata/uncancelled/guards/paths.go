package guards

// Every path ends the context, though no one statement shows it.

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"time"
)

func CancelledOnlyOnFailure(parent context.Context, start func(context.Context) error) (stop func(), err error) {
	ctx, cancel := context.WithCancel(parent)
	defer func() {
		if err != nil {
			cancel()
		}
	}()
	if err := start(ctx); err != nil {
		return nil, convert(err)
	}
	return cancel, nil
}

func convert(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

func DefaultDeadline(ctx context.Context, db *sql.DB, limit time.Duration) error {
	cancel := func() {}
	if limit > 0 {
		ctx, cancel = context.WithTimeout(ctx, limit)
	}
	if _, ok := ctx.Deadline(); !ok {
		ctx, cancel = context.WithTimeout(ctx, time.Minute)
	}
	defer cancel()
	return db.PingContext(ctx)
}

func ParentCoversAShortLoop(ctx context.Context, dbs []*sql.DB) {
	all, cancel := context.WithCancel(ctx)
	defer cancel()
	for _, db := range dbs {
		one, _ := context.WithTimeout(all, time.Second) // go vet is wrong: the parent is cancelled
		db.PingContext(one)
	}
}

func DeferredInACountedLoop(ctx context.Context, db *sql.DB) {
	for range 3 {
		try, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		if db.PingContext(try) == nil {
			return
		}
	}
}

// The timer fires once, so only one pass makes a context.
func DeferredUnderAOneShotTimer(ctx context.Context, results <-chan error, hedge func(context.Context)) error {
	slow := time.After(time.Second)
	for {
		select {
		case <-slow:
			second, cancel := context.WithCancel(ctx)
			defer cancel()
			hedge(second)
		case err := <-results:
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func WaitsForAWrapperToEnd(parent context.Context, wrap func(context.Context) context.Context) {
	ctx, _ := forAnHour(parent)
	<-wrap(ctx).Done()
}

func GoroutineCancels(parent context.Context, job func(context.Context)) {
	ctx, cancel := context.WithCancel(parent)
	go func() {
		defer cancel()
		job(ctx)
	}()
}

func TimerCancels(parent context.Context) context.Context {
	ctx, cancel := context.WithCancel(parent)
	time.AfterFunc(time.Minute, cancel)
	return ctx
}
