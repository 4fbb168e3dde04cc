package expiredctx

// A Cleanup function uses the test's context, which has ended by then.

import (
	"context"
	"database/sql"
	"testing"
)

func Fixture(t *testing.T, db *sql.DB) {
	ctx := t.Context()
	t.Cleanup(func() {
		if _, err := db.ExecContext(ctx, "DROP TABLE fixture"); err != nil { // want `already ended.*expiredctx`
			t.Error(err)
		}
	})
}

func FixtureFixed(t *testing.T, db *sql.DB) {
	ctx := context.WithoutCancel(t.Context())
	t.Cleanup(func() {
		if _, err := db.ExecContext(ctx, "DROP TABLE fixture"); err != nil {
			t.Error(err)
		}
	})
}
