package fixes

// No comment is lost.

import (
	"context" // the import goes below this comment
	"database/sql"
	"time"
)

func BesideTheBlank(ctx context.Context, db *sql.DB) error {
	ctx, _ /* never mind */ = context.WithTimeout(ctx, time.Hour) // want `uncancelled`
	return db.PingContext(ctx)
}

func OverSeveralLines(parent context.Context, db *sql.DB) error {
	ctx, _ := context.WithTimeout(parent, time.Hour) /* // want `uncancelled`
	 */
	return db.PingContext(ctx)
}

func InAComparison(ctx context.Context, db *sql.DB) bool {
	return ping(ctx /* the caller's */, db) != // want `timeouterr`
		context.Canceled
}
