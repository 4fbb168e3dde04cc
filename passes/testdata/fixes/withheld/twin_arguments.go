package withheld

// A context cannot be put in front of these arguments.

import (
	"context"
	"database/sql"
)

func ResultsAsArguments(ctx context.Context, db *sql.DB, query func() (string, any)) error {
	_, err := db.Exec(query()) // want `uninterruptible`
	return err
}

func MethodExpression(ctx context.Context, db *sql.DB) error {
	return (*sql.DB).Ping(db) // want `uninterruptible`
}
