package lib

// Helpers that create contexts or take over their cancel functions.

import (
	"context"
	"io"
	"time"
)

// Scope returns a one-minute context, its deadline and its release function.

func Scope(ctx context.Context) (context.Context, time.Time, func()) {
	at := time.Now().Add(time.Minute)
	ctx, cancel := context.WithDeadline(ctx, at)
	return ctx, at, func() { cancel() }
}

// CloseThen calls done only if c closes without an error.

func CloseThen(c io.Closer, done func()) error {
	if err := c.Close(); err != nil {
		return err
	}
	done()
	return nil
}

// CloseAnd closes c and always calls done.

func CloseAnd(c io.Closer, done func()) error { defer done(); return c.Close() }
