package intests

import (
	"context"
	"database/sql"
	"testing"
	"time"
)

// This makes a test flaky, so it needs no -strict.
func query(t *testing.T, db *sql.DB) (*sql.Rows, error) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel() // want `before the result.*earlycancel`
	return db.QueryContext(ctx, "SELECT 1")
}
