package uninterruptible

// One caller whose context can end is enough.

import (
	"context"
	"database/sql"
)

func probe(ctx context.Context, db *sql.DB) error {
	return db.Ping() // want `not given ctx.*uninterruptible`
}

func ProbeAtStart(db *sql.DB) error { return probe(context.Background(), db) }

func ProbeOnRequest(ctx context.Context, db *sql.DB) error { return probe(ctx, db) }
