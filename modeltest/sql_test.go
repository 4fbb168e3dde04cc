package modeltest

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"testing"
	"testing/synctest"
)

func TestWhichDatabaseResultsEndWithTheirContext(t *testing.T) {
	type use = func() error
	for name, start := range map[string]func(context.Context, *sql.DB) (use, error){
		"QueryContext": func(ctx context.Context, db *sql.DB) (use, error) {
			rows, err := db.QueryContext(ctx, "")
			return func() error { defer rows.Close(); rows.Next(); return rows.Err() }, err
		},
		"QueryRowContext": func(ctx context.Context, db *sql.DB) (use, error) {
			row := db.QueryRowContext(ctx, "")
			return func() error { return row.Scan() }, row.Err()
		},
		"BeginTx": func(ctx context.Context, db *sql.DB) (use, error) {
			tx, err := db.BeginTx(ctx, nil)
			return func() error { return tx.Commit() }, err
		},
		"PrepareContext": func(ctx context.Context, db *sql.DB) (use, error) {
			stmt, err := db.PrepareContext(ctx, "")
			return func() error { return stmt.QueryRow().Scan() }, err
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				db := sql.OpenDB(willing{})
				defer db.Close()
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				first, err := start(ctx, db)
				check(t, err)
				check(t, first())

				second, err := start(ctx, db)
				check(t, err)
				cancel()
				synctest.Wait() // package sql notices on a goroutine of its own
				expectBound(t, "database/sql.DB."+name, second())
			})
		})
	}
}

// willing is every part of a driver that never fails, so any error is package sql's own.
type willing struct{}

func (w willing) Connect(context.Context) (driver.Conn, error) { return w, nil }
func (w willing) Driver() driver.Driver                        { return nil }
func (w willing) Prepare(string) (driver.Stmt, error)          { return w, nil }
func (w willing) Begin() (driver.Tx, error)                    { return w, nil }
func (w willing) Query([]driver.Value) (driver.Rows, error)    { return w, nil }
func (willing) Exec([]driver.Value) (driver.Result, error)     { return driver.ResultNoRows, nil }
func (willing) NumInput() int                                  { return 0 }
func (willing) Columns() []string                              { return nil }
func (willing) Next([]driver.Value) error                      { return nil }
func (willing) Commit() error                                  { return nil }
func (willing) Rollback() error                                { return nil }
func (willing) Close() error                                   { return nil }
