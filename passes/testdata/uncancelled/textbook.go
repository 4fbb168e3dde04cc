package uncancelled

// The cancel function of a timeout is assigned to the blank identifier.

import (
	"context"
	"database/sql"
	"time"
)

func Ping(ctx context.Context, db *sql.DB) error {
	ctx, _ = context.WithTimeout(ctx, 5*time.Second) // want `discarded.*uncancelled`
	return db.PingContext(ctx)
}

func PingFixed(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	return db.PingContext(ctx)
}
