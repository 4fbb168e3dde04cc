package withheld

import (
	"context"
	"database/sql"
	"time"
)

func UsedByAClosureInAGoroutine(parent context.Context, db *sql.DB) {
	ctx, _ := context.WithTimeout(parent, time.Second) // want `discarded.*uncancelled`
	go func() { db.PingContext(ctx) }()
}

func ReturnedInAClosure(parent context.Context, db *sql.DB) func() error {
	ctx, _ := context.WithTimeout(parent, time.Second) // want `discarded.*uncancelled`
	return func() error { return db.PingContext(ctx) }
}

func RowsStoredForTheCaller(parent context.Context, db *sql.DB, rows **sql.Rows) (err error) {
	ctx, _ := context.WithTimeout(parent, time.Second) // want `discarded.*uncancelled`
	*rows, err = db.QueryContext(ctx, "SELECT 1")
	return err
}
