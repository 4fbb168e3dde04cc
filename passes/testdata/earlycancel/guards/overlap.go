package guards

import (
	"context"
	"database/sql"
)

// The goroutine is only of use while the function does its own work.
func WarmsUpMeanwhile(parent context.Context, db *sql.DB, job func() error) error {
	ctx, cancel := context.WithCancel(parent)
	defer cancel()
	go db.PingContext(ctx)
	return job()
}
