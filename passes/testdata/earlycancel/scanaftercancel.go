package earlycancel

// The context is cancelled between QueryRowContext and Scan.

import (
	"context"
	"database/sql"
	"time"
)

func Balance(ctx context.Context, db *sql.DB) (cents int, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	row := db.QueryRowContext(ctx, "SELECT sum(cents) FROM ledger")
	cancel() // want `before the result.*earlycancel`
	err = row.Scan(&cents)
	return cents, err
}

func BalanceFixed(ctx context.Context, db *sql.DB) (cents int, err error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	row := db.QueryRowContext(ctx, "SELECT sum(cents) FROM ledger")
	err = row.Scan(&cents)
	cancel()
	return cents, err
}
