package guards

// The cancel comes only with a failure, which the function reports.

import (
	"context"
	"database/sql"
	"errors"
	"log"
)

func CancelsOnlyOnFailure(parent context.Context, db *sql.DB, explain func(error) error) (*sql.Rows, context.CancelFunc, error) {
	ctx, cancel := context.WithCancel(parent)
	rows, err := db.QueryContext(ctx, "SELECT 1")
	if err != nil {
		cancel()
		return rows, nil, explain(err)
	}
	return rows, cancel, nil
}

func CallsOffTheWorkAndSaysSo(parent context.Context, db *sql.DB, full bool) (context.CancelFunc, error) {
	ctx, cancel := context.WithCancel(parent)
	go func() { log.Print(db.PingContext(ctx)) }()
	if full {
		cancel()
		return nil, errors.New("full")
	}
	return cancel, nil
}
