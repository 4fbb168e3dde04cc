// Package pgx stands in for the real one.
package pgx

import "context"

type Row interface{ Scan(dest ...any) error }

type Conn struct{ rows chan Row }

func (c *Conn) QueryRow(ctx context.Context, sql string, args ...any) Row {
	select {
	case row := <-c.rows:
		return row
	case <-ctx.Done():
		return nil
	}
}
