package falsesuccess

// Next gives false when the context ends, and only Err tells that from the last row.

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"io"
)

func CountGuests(ctx context.Context, db *sql.DB) (int, error) {
	rows, err := db.QueryContext(ctx, "SELECT 1 FROM guests")
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	n := 0
	for rows.Next() { // want `rows.Next also gives false when ctx ends.*falsesuccess`
		n++
	}
	return n, nil
}

func CountGuestsChecked(ctx context.Context, db *sql.DB) (int, error) {
	rows, err := db.QueryContext(ctx, "SELECT 1 FROM guests")
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	n := 0
	for rows.Next() {
		n++
	}
	return n, rows.Err()
}

func CountGuestsCheckedLast(ctx context.Context, db *sql.DB) (n int, err error) {
	rows, err := db.QueryContext(ctx, "SELECT 1 FROM guests")
	if err != nil {
		return 0, err
	}
	defer func() { err = rows.Err() }()
	for rows.Next() {
		n++
	}
	return n, nil
}

func guestNames(rows *sql.Rows) (names []string, err error) {
	for rows.Next() { // want `nothing checks Err.*falsesuccess`
		var name string
		if err := rows.Scan(&name); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, nil
}

func ExportGuests(ctx context.Context, db *sql.DB, w io.Writer) error {
	rows, err := db.QueryContext(ctx, "SELECT name FROM guests")
	if err != nil {
		return err
	}
	defer rows.Close()
	names, err := guestNames(rows)
	if err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(names)
}

// The commit fails for the same reason.
func CountGuestsInTransaction(ctx context.Context, tx *sql.Tx) (int, error) {
	rows, err := tx.QueryContext(ctx, "SELECT 1 FROM guests")
	if err != nil {
		return 0, err
	}
	n := 0
	for rows.Next() {
		n++
	}
	return n, tx.Commit()
}

func RequireGuests(ctx context.Context, db *sql.DB, names []string) error {
	rows, err := db.QueryContext(ctx, "SELECT name FROM guests")
	if err != nil {
		return err
	}
	defer rows.Close()
	listed := map[string]bool{}
	for rows.Next() {
		var name string
		if err := rows.Scan(&name); err != nil {
			return err
		}
		listed[name] = true
	}
	for _, name := range names {
		if _, ok := listed[name]; !ok {
			return errors.New(name)
		}
	}
	return nil
}

func ForbidGuests(ctx context.Context, db *sql.DB, names []string) error {
	rows, err := db.QueryContext(ctx, "SELECT name FROM guests")
	if err != nil {
		return err
	}
	defer rows.Close()
	listed := map[string]bool{}
	for rows.Next() { // want `nothing checks Err.*falsesuccess`
		var name string
		if err := rows.Scan(&name); err != nil {
			return err
		}
		listed[name] = true
	}
	for _, name := range names {
		if _, ok := listed[name]; ok {
			return errors.New(name)
		}
	}
	return nil
}
