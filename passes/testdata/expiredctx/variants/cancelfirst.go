package variants

import (
	"context"
	"database/sql"
	"time"
)

func CancelsBeforeItQueries(ctx context.Context, db *sql.DB) (*sql.Rows, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	cancel()
	return db.QueryContext(ctx, "select 1") // want `already ended.*expiredctx`
}
