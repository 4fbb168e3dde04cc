package uncancelled

// A continue passes over the cancel at the end of the loop body.

import (
	"context"
	"database/sql"
	"time"
)

func Reachable(ctx context.Context, dbs []*sql.DB) (up []*sql.DB, err error) {
	for _, db := range dbs {
		try, cancel := context.WithTimeout(ctx, time.Minute) // want `replaced by the next pass.*uncancelled`
		if db.PingContext(try) != nil {
			continue
		}
		up = append(up, db)
		cancel()
	}
	return up, ctx.Err()
}

func ReachableFixed(ctx context.Context, dbs []*sql.DB) (up []*sql.DB, err error) {
	for _, db := range dbs {
		try, cancel := context.WithTimeout(ctx, time.Minute)
		failed := db.PingContext(try) != nil
		cancel()
		if failed {
			continue
		}
		up = append(up, db)
	}
	return up, ctx.Err()
}
