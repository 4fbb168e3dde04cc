package variants

// The callee's loss is reported once, and not again in its callers.

import (
	"context"
	"database/sql"
	"time"
)

func open(parent context.Context, db *sql.DB) (context.Context, context.CancelFunc, error) {
	ctx, cancel := context.WithTimeout(parent, time.Minute)
	if err := db.PingContext(ctx); err != nil {
		return nil, nil, err // want `not cancelled on this path.*uncancelled`
	}
	return ctx, cancel, nil
}

func Vacuum(parent context.Context, db *sql.DB) error {
	ctx, cancel, err := open(parent, db)
	if err != nil {
		return err
	}
	defer cancel()
	_, err = db.ExecContext(ctx, "VACUUM")
	return err
}
