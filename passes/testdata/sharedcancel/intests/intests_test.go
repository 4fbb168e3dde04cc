package intests

import (
	"context"
	"database/sql"

	"golang.org/x/sync/singleflight"
)

// A test has one caller, so this is only a note.
func load(ctx context.Context, flights *singleflight.Group, db *sql.DB) {
	flights.Do("ping", func() (any, error) { return nil, db.PingContext(ctx) })
}
