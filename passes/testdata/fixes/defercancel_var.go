package fixes

// A var statement makes the context.

import (
	"context"
	"database/sql"
	"time"
)

func DeclaredWithVar(parent context.Context, db *sql.DB) error {
	var ctx, _ = context.WithTimeout(parent, time.Hour) // want `uncancelled`
	return db.PingContext(ctx)
}

// Every path that uses the context defers the cancel anyway.
func DeferredTooLate(parent context.Context, prepare func() error, run func(context.Context) error) error {
	var ctx, cancel = context.WithTimeout(parent, time.Hour)
	if err := prepare(); err != nil {
		return err // want `uncancelled`
	}
	err := run(ctx)
	defer cancel()
	if err != nil {
		return err
	}
	return run(ctx)
}
