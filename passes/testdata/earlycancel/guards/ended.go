package guards

import (
	"context"
	"database/sql"
	"log"
	"time"
)

func EndedIfThereIsNoTime(parent context.Context, left time.Duration, keep func(context.CancelFunc)) context.Context {
	ctx, cancel := context.WithCancel(parent)
	keep(cancel)
	if left <= 0 {
		log.Print("no time left")
		cancel()
	}
	return ctx
}

func BornEnded() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

func label(ctx context.Context) string { return describe(ctx) }

var describe func(context.Context) string

func TaskOnlyGetsValue(parent context.Context) {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	go func() { log.Print(label(ctx)) }()
}

func ClosesEitherRows(parent context.Context, db *sql.DB, newest bool) (*sql.Rows, error) {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	var rows *sql.Rows
	var err error
	if newest {
		rows, err = db.QueryContext(ctx, "newest")
	} else {
		rows, err = db.QueryContext(ctx, "oldest")
	}
	if err != nil {
		return nil, err
	}
	rows.Close()
	return rows, nil
}
