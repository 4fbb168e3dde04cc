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
