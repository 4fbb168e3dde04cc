package variants

// A pgx row is fetched when it is scanned.

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

func ReturnsUnscannedRow(ctx context.Context, conn *pgx.Conn) pgx.Row {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel() // want `cancelled before the result.*earlycancel`
	return conn.QueryRow(ctx, "select 1")
}

func ScansRowItself(ctx context.Context, conn *pgx.Conn) (n int, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return n, conn.QueryRow(ctx, "select 1").Scan(&n)
}
