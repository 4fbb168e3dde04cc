package abandoned

// The caller's closure uses the outer context instead of the one it is given.

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"example.com/shapes/abandoned/lib"
)

func Analyze(ctx context.Context, db *sql.DB) error {
	result, err := lib.Bounded(ctx, time.Second, func(context.Context) error {
		_, err := db.ExecContext(ctx, "ANALYZE") // want `no such limit.*abandoned`
		return err
	})
	return errors.Join(result, err)
}

func AnalyzeFixed(ctx context.Context, db *sql.DB) error {
	result, err := lib.Bounded(ctx, time.Second, func(ctx context.Context) error {
		_, err := db.ExecContext(ctx, "ANALYZE")
		return err
	})
	return errors.Join(result, err)
}
