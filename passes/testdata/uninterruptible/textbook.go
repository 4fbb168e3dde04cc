package uninterruptible

// A retry loop sleeps for seconds without watching its context.

import (
	"context"
	"database/sql"
	"time"
)

func WaitForDB(ctx context.Context, db *sql.DB) error {
	for db.PingContext(ctx) != nil {
		if err := ctx.Err(); err != nil {
			return err
		}
		time.Sleep(5 * time.Second) // want `pauses this loop.*uninterruptible`
	}
	return nil
}

func WaitForDBFixed(ctx context.Context, db *sql.DB) error {
	for db.PingContext(ctx) != nil {
		select {
		case <-time.After(5 * time.Second):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}
