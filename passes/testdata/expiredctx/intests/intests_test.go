package intests

import (
	"database/sql"
	"testing"
)

// Cleanup that does not happen spoils later tests, so this needs no -strict.
func dropAtEnd(t *testing.T, db *sql.DB) {
	t.Cleanup(func() { db.ExecContext(t.Context(), "DROP TABLE fixture") }) // want `already ended.*expiredctx`
}
