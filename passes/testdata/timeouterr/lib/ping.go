package lib

import (
	"context"
	"database/sql"
	"fmt"
)

// PingFlat loses the cause of its only error.
func PingFlat(ctx context.Context, db *sql.DB) error {
	if err := db.PingContext(ctx); err != nil {
		return fmt.Errorf("ping: %v", err)
	}
	return nil
}

// PingWrapped keeps it.
func PingWrapped(ctx context.Context, db *sql.DB) error {
	if err := db.PingContext(ctx); err != nil {
		return fmt.Errorf("ping: %w", err)
	}
	return nil
}

// Migrate wraps only what goes wrong on the way back.
func Migrate(ctx context.Context, apply, undo func(context.Context) error) error {
	err := apply(ctx)
	if err != sql.ErrTxDone {
		return err
	}
	select {
	case <-ctx.Done():
		return ctx.Err()
	default:
	}
	if err := undo(ctx); err != nil {
		return fmt.Errorf("undo: %w", err)
	}
	return nil
}
