package uninterruptible

// The function sets a deadline for all its stages, but one of them takes no context.

import (
	"context"
	"database/sql"
	"time"
)

func dropExpired(db *sql.DB) error {
	_, err := db.Exec("DELETE FROM carts WHERE expired") // want `not given ctx.*uninterruptible`
	return err
}

func Compact(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if err := dropExpired(db); err != nil {
		return err
	}
	_, err := db.ExecContext(ctx, "VACUUM")
	return err
}

func dropExpiredUnder(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, "DELETE FROM carts WHERE expired")
	return err
}

func CompactFixed(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if err := dropExpiredUnder(ctx, db); err != nil {
		return err
	}
	_, err := db.ExecContext(ctx, "VACUUM")
	return err
}
