package sharedcancel

// One caller's expiry closes the database pool that all callers use.

import (
	"context"
	"database/sql"
)

type Ledger struct{ DB *sql.DB }

func (l *Ledger) Rebuild(ctx context.Context) error {
	done := make(chan error, 1)
	go func() { done <- l.DB.PingContext(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		l.DB.Close() // want `what all callers share.*sharedcancel`
		return ctx.Err()
	}
}

func (l *Ledger) RebuildFixed(ctx context.Context) error {
	done := make(chan error, 1)
	go func() { done <- l.DB.PingContext(ctx) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}
