package hotretry

// The retries pause, but go on for ever once the context has ended.

import (
	"context"
	"database/sql"
	"time"
)

func Await(ctx context.Context, db *sql.DB) error {
	for db.PingContext(ctx) != nil { // want `fails every time.*hotretry`
		time.Sleep(100 * time.Millisecond)
	}
	return nil
}

func AwaitFixed(ctx context.Context, db *sql.DB) error {
	for db.PingContext(ctx) != nil {
		if err := ctx.Err(); err != nil {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
	return nil
}
