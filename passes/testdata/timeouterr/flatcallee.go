package timeouterr

// Every error of the callee is flattened, so the test can never match.

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"example.com/shapes/timeouterr/lib"
)

func IsSlow(ctx context.Context, db *sql.DB) bool {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return errors.Is(lib.PingFlat(ctx, db), context.DeadlineExceeded) // want `flattened.*timeouterr`
}

func IsSlowFixed(ctx context.Context, db *sql.DB) bool {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return errors.Is(lib.PingWrapped(ctx, db), context.DeadlineExceeded)
}
