package freshbudget

// The function sets a deadline for all its stages, but a helper times its own from Background.

import (
	"context"
	"database/sql"
	"time"
)

func reserveSeat(db *sql.DB, seat int) error {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	_, err := db.ExecContext(ctx, "UPDATE seats SET taken = true WHERE id = $1", seat)
	return err
}

func BookSeat(ctx context.Context, db *sql.DB, seat int, pay func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	if err := reserveSeat(db, seat); err != nil { // want `context.Background.*freshbudget`
		return err
	}
	return pay(ctx)
}

func BookSeatFixed(ctx context.Context, db *sql.DB, seat int, pay func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	if _, err := db.ExecContext(ctx, "UPDATE seats SET taken = true WHERE id = $1", seat); err != nil {
		return err
	}
	return pay(ctx)
}
