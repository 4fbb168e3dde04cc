package hotretry

// The delay is worked out and logged, but not waited for.

import (
	"context"
	"database/sql"
	"log"
	"time"

	"example.com/shapes/hotretry/lib"
)

func InsertEvent(ctx context.Context, db *sql.DB, query string) error {
	var delays lib.Delays
	for ctx.Err() == nil {
		_, err := db.ExecContext(ctx, query) // want `tried again at once.*hotretry`
		if err == nil {
			return nil
		}
		log.Printf("retrying in %v", delays.Next())
	}
	return ctx.Err()
}

func InsertEventFixed(ctx context.Context, db *sql.DB, query string) error {
	var delays lib.Delays
	for {
		_, err := db.ExecContext(ctx, query)
		if err == nil {
			return nil
		}
		select {
		case <-time.After(delays.Next()):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
