package falsesuccess

// Rows that an interface hides end early in the same way.

import (
	"context"
	"database/sql"
)

type Cursor interface {
	Next() bool
	Scan(dest ...any) error
	Err() error
	Close() error
}

type Warehouse interface {
	Query(ctx context.Context, query string) (Cursor, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func SumCrates(ctx context.Context, w Warehouse) (sum int, err error) {
	crates, err := w.Query(ctx, "SELECT weight FROM crates")
	if err != nil {
		return 0, err
	}
	defer crates.Close()
	for crates.Next() { // want `crates.Next also gives false when ctx ends.*falsesuccess`
		var weight int
		if err := crates.Scan(&weight); err != nil {
			return 0, err
		}
		sum += weight
	}
	return sum, nil
}

func CountCratesChecked(ctx context.Context, w Warehouse) (n int, err error) {
	crates, err := w.Query(ctx, "SELECT 1 FROM crates")
	if err != nil {
		return 0, err
	}
	for crates.Next() {
		n++
	}
	if err := crates.Err(); err != nil {
		return 0, err
	}
	return n, nil
}

func CountPallets(ctx context.Context, w Warehouse) (n int, err error) {
	rows, err := w.QueryContext(ctx, "SELECT 1 FROM pallets")
	if err != nil {
		return 0, err
	}
	for rows.Next() { // want `nothing checks Err.*falsesuccess`
		n++
	}
	return n, nil
}

type rowSource interface {
	Next() bool
	Scan(dest ...any) error
}

func countOf(source rowSource) (n int) {
	for source.Next() { // want `nothing checks Err.*falsesuccess`
		n++
	}
	return n
}

func CountShelves(ctx context.Context, db *sql.DB) (int, error) {
	rows, err := db.QueryContext(ctx, "SELECT 1 FROM shelves")
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	return countOf(rows), nil
}

func CountBins(ctx context.Context, db *sql.DB) (int, error) {
	rows, err := db.QueryContext(ctx, "SELECT 1 FROM bins")
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	return countOf(rows), nil
}

// With no Err, nothing says that these are fetched as they are read.
func CountLoaded(ctx context.Context, load func(context.Context) (rowSource, error)) (n int, err error) {
	source, err := load(ctx)
	if err != nil {
		return 0, err
	}
	for source.Next() {
		n++
	}
	return n, nil
}
