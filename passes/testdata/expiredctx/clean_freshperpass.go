package expiredctx

// The variable is cancelled at the end of a pass and rebound at the start of the next.

import (
	"context"
	"database/sql"
	"time"
)

func PingAll(parent context.Context, dbs []*sql.DB) error {
	var ctx context.Context
	var cancel context.CancelFunc
	for _, db := range dbs {
		ctx, cancel = context.WithTimeout(parent, time.Second)
		err := db.PingContext(ctx)
		cancel()
		if err != nil {
			return err
		}
	}
	return nil
}
