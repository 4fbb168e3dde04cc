package fixes

// The comparison becomes errors.Is, and the import takes its place in the list.

import (
	"context"
	"database/sql"
	"fmt"
)

func ping(ctx context.Context, db *sql.DB) error {
	if err := db.PingContext(ctx); err != nil {
		return fmt.Errorf("ping: %w", err)
	}
	return nil
}

func Slow(ctx context.Context, db *sql.DB) bool {
	return ping(ctx, db) == context.DeadlineExceeded // want `timeouterr`
}

func Broken(ctx context.Context, db *sql.DB) bool {
	err := ping(ctx, db)
	return err != nil && context.Canceled != err // want `timeouterr`
}
