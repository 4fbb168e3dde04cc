package guards

import (
	"context"
	"database/sql"
	"time"
)

type Message struct{ Ctx context.Context }

// The call gets the old message, but the new context too.
func LimitPassedBeside(m Message, attach func(context.Context), handle func(Message) error) error {
	ctx, cancel := context.WithTimeout(m.Ctx, time.Second)
	defer cancel()
	attach(ctx)
	done := make(chan error, 1)
	go func() { done <- handle(m) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

type tagged struct {
	context.Context
	tag string
}

func OwnContextType(ctx context.Context, db *sql.DB) error {
	done := make(chan error, 1)
	go func() { done <- db.PingContext(&tagged{ctx, "ping"}) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
