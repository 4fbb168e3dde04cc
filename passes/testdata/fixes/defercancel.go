package fixes

// The cancel function is deferred under a name that is free.

import (
	"context"
	"database/sql"
	"time"
)

func Discarded(ctx context.Context, db *sql.DB) error {
	ctx, _ = context.WithTimeout(ctx, time.Second) // want `uncancelled`
	return db.PingContext(ctx)
}

func NameTaken(ctx context.Context, db *sql.DB, cancel bool) (bool, error) {
	short, _ := context.WithTimeout(ctx, time.Second) // want `uncancelled`
	return cancel, db.PingContext(short)
}

func WithCause(ctx context.Context, db *sql.DB) error {
	ctx, _ = context.WithCancelCause(ctx) // want `uncancelled`
	return db.PingContext(ctx)
}

func SkippedOnError(ctx context.Context, db *sql.DB) error {
	ctx, stop := context.WithTimeout(ctx, time.Second)
	if err := db.PingContext(ctx); err != nil {
		return err // want `uncancelled`
	}
	stop()
	return nil
}
