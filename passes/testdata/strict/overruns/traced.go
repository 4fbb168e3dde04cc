package overruns

// Traced through callers and fields, the context proves to be one that cannot end.

import (
	"context"
	"database/sql"
	"time"
)

func pingUnderValue(ctx context.Context, db *sql.DB) error {
	return db.Ping() // want `not given ctx.*uninterruptible`
}

func CancelOnlyTidiesUp(db *sql.DB) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	return pingUnderValue(ctx, db)
}

type prober struct{ root context.Context }

func newProber(root context.Context) *prober { return &prober{root: root} }

func NewProber() interface{ Await(func() bool) error } { return newProber(context.Background()) }

func (p *prober) Await(up func() bool) error {
	for !up() {
		if err := p.root.Err(); err != nil {
			return err
		}
		time.Sleep(time.Minute) // want `pauses this loop.*uninterruptible`
	}
	return nil
}

func pingUntilUp(ctx context.Context, db *sql.DB, tries int) error {
	err := db.Ping() // want `not given ctx.*uninterruptible`
	if err != nil && tries > 1 {
		return pingUntilUp(ctx, db, tries-1)
	}
	return err
}

func CalleeCallsItself(db *sql.DB) error { return pingUntilUp(context.Background(), db, 3) }
