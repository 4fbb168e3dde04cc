package falsesuccess

// Rows that a callback is given are their owner's to check.

import (
	"context"
	"database/sql"
	"errors"
)

func reading(rows *sql.Rows, err error) func(func(*sql.Rows) error) error {
	return func(read func(*sql.Rows) error) error {
		if err != nil {
			return err
		}
		return errors.Join(read(rows), rows.Err(), rows.Close())
	}
}

func readingUnchecked(rows *sql.Rows, err error) func(func(*sql.Rows) error) error {
	return func(read func(*sql.Rows) error) error {
		if err != nil {
			return err
		}
		defer rows.Close()
		return read(rows)
	}
}

func CountBarrels(ctx context.Context, db *sql.DB) (n int, err error) {
	err = reading(db.QueryContext(ctx, "SELECT 1 FROM barrels"))(func(rows *sql.Rows) error {
		for rows.Next() {
			n++
		}
		return nil
	})
	return n, err
}

func CountKegs(ctx context.Context, db *sql.DB) (n int, err error) {
	err = readingUnchecked(db.QueryContext(ctx, "SELECT 1 FROM kegs"))(func(rows *sql.Rows) error {
		for rows.Next() { // want `nothing checks Err.*falsesuccess`
			n++
		}
		return nil
	})
	return n, err
}
