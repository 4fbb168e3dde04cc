package falsesuccess

// Something else may fail for the rows that are missing.

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

func CheckInAll(ctx context.Context, tx *sql.Tx, greet func()) error {
	rows, err := tx.QueryContext(ctx, "UPDATE guests SET present = true RETURNING 1")
	if err != nil {
		return err
	}
	for rows.Next() {
		greet()
	}
	return nil
}

func CheckInBriefly(ctx context.Context, tx *sql.Tx, greet func()) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	rows, err := tx.QueryContext(ctx, "UPDATE guests SET present = true RETURNING 1")
	if err != nil {
		return err
	}
	for rows.Next() { // want `nothing checks Err.*falsesuccess`
		greet()
	}
	return nil
}

// A transaction that only reads is often never committed.
func CountPresent(ctx context.Context, tx *sql.Tx) (n int, err error) {
	rows, err := tx.QueryContext(ctx, "SELECT 1 FROM guests WHERE present")
	if err != nil {
		return 0, err
	}
	for rows.Next() { // want `nothing checks Err.*falsesuccess`
		n++
	}
	return n, nil
}

func ReserveSeats(ctx context.Context, db *sql.DB, wanted int) (seats []int, err error) {
	rows, err := db.QueryContext(ctx, "SELECT 1 FROM seats LIMIT $1", wanted)
	if err != nil {
		return nil, err
	}
	for rows.Next() {
		seats = append(seats, 1)
	}
	if len(seats) < wanted {
		return nil, errors.New("too few seats")
	}
	return seats, nil
}

func PageOfSeats(ctx context.Context, db *sql.DB, size int) (seats []int, more bool, err error) {
	rows, err := db.QueryContext(ctx, "SELECT 1 FROM seats LIMIT $1", size)
	if err != nil {
		return nil, false, err
	}
	for rows.Next() { // want `nothing checks Err.*falsesuccess`
		seats = append(seats, 1)
	}
	if len(seats) < size {
		return seats, false, nil
	}
	return seats, true, nil
}

func NoteAttendance(ctx context.Context, db *sql.DB, format func(int) (string, error)) error {
	rows, err := db.QueryContext(ctx, "SELECT 1 FROM guests")
	if err != nil {
		return err
	}
	n := 0
	for rows.Next() {
		n++
	}
	note, err := format(n)
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "INSERT INTO notes VALUES ($1)", note)
	return err
}

func InTransaction(ctx context.Context, db *sql.DB, tries int, step func(*sql.Tx) error) (err error) {
	for range tries {
		var tx *sql.Tx
		if tx, err = db.BeginTx(ctx, nil); err != nil {
			return err
		}
		if err = errors.Join(step(tx), tx.Commit()); err == nil {
			break
		}
	}
	return err
}

func GreetInTransaction(ctx context.Context, db *sql.DB, greet func()) error {
	return InTransaction(ctx, db, 3, func(tx *sql.Tx) error {
		rows, err := tx.QueryContext(ctx, "SELECT 1 FROM guests")
		if err != nil {
			return err
		}
		for rows.Next() {
			greet()
		}
		return nil
	})
}

func GreetIfPossible(ctx context.Context, db *sql.DB, greet func(), open func(context.Context) error) error {
	if err := open(ctx); err != nil {
		return err
	}
	if rows, err := db.QueryContext(ctx, "SELECT 1 FROM guests"); err == nil {
		for rows.Next() {
			greet()
		}
	}
	return nil
}
