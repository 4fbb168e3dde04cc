package expiredctx

// A context is used again after its cancel has been called.

import (
	"context"
	"database/sql"
	"time"
)

func Seed(ctx context.Context, db *sql.DB) error {
	step, cancel := context.WithTimeout(ctx, time.Second)
	err := db.PingContext(step)
	cancel()
	if err != nil {
		return err
	}
	_, err = db.ExecContext(step, "INSERT INTO seeds DEFAULT VALUES") // want `already ended.*expiredctx`
	return err
}

func SeedFixed(ctx context.Context, db *sql.DB) error {
	step, cancel := context.WithTimeout(ctx, time.Second)
	err := db.PingContext(step)
	cancel()
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "INSERT INTO seeds DEFAULT VALUES")
	return err
}
