package earlycancel

// A transaction inside a returned struct is rolled back by the deferred cancel.

import (
	"context"
	"database/sql"
	"time"
)

type Unit struct{ tx *sql.Tx }

func Begin(ctx context.Context, db *sql.DB) (*Unit, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel() // want `before the result.*earlycancel`
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	return &Unit{tx}, nil
}

func (u *Unit) Commit() error { return u.tx.Commit() }

type UnitFixed struct {
	tx     *sql.Tx
	cancel func()
}

func BeginFixed(ctx context.Context, db *sql.DB) (*UnitFixed, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		cancel()
		return nil, err
	}
	return &UnitFixed{tx, cancel}, nil
}

func (u *UnitFixed) Commit() error { defer u.cancel(); return u.tx.Commit() }

func (u *UnitFixed) Close() error { defer u.cancel(); return u.tx.Rollback() }
