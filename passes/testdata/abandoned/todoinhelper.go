package abandoned

// A helper below the goroutine makes up its own context.

import (
	"context"
	"database/sql"
)

func reindex(db *sql.DB) error {
	_, err := db.ExecContext(context.TODO(), "REINDEX")
	return err
}

func Reindex(ctx context.Context, db *sql.DB) error {
	done := make(chan error, 1)
	go func() { done <- reindex(db) }() // want `never ends.*abandoned`
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func reindexFixed(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, "REINDEX")
	return err
}

func ReindexFixed(ctx context.Context, db *sql.DB) error {
	done := make(chan error, 1)
	go func() { done <- reindexFixed(ctx, db) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
